#include "protocol/json_document.hpp"

#include <fmt/format.h>

#include <cstring>

#include "support/text.hpp"

namespace gridpath {
namespace {

constexpr uint8_t kPackedBytes = 1;
constexpr uint8_t kPackedDoubles = 8;
constexpr uint8_t kDigits = 0;

/// Builds the document from the parser's events.
class DocumentBuilder {
 public:
  DocumentBuilder(std::string_view text, const Place& first, bool packs) : text_(text), first_(first), packs_(packs) {}

  JsonDocument& document() { return root_; }

  bool null() { return add(nullptr); }
  bool boolean(bool value) { return add(value); }
  bool number_integer(int64_t value) { return add_number(value); }
  bool number_unsigned(uint64_t value) { return add_number(value); }
  bool number_float(double value, const std::string& text) {
    return id_depth_ > 0 ? add(Json::binary({text.begin(), text.end()}, kDigits)) : add_number(value);
  }
  bool string(std::string& value) { return add(std::move(value)); }
  static bool binary(Json::binary_t& /*value*/) { return false; }
  bool start_object(size_t /*size*/) { return open(Json::object()); }
  bool start_array(size_t /*size*/) { return open(Json::array()); }

  bool key(std::string& name) {
    if (open_.back()->contains(name))
      throw error_at(whole(), code(), fmt::format("the key {} is given twice; keep one", quote(name)));
    if (id_depth_ == 0 || id_depth_ == open_.size()) id_depth_ = name == "id" && !packs_ ? open_.size() : 0;
    key_ = std::move(name);
    return true;
  }

  bool end_object() {
    if (id_depth_ == open_.size()) id_depth_ = 0;
    open_.pop_back();
    return true;
  }

  bool end_array() {
    constexpr size_t kWorthPacking = 16;
    if (numbers_.size() >= kWorthPacking && open_.back()->empty()) {
      *open_.back() = pack_numbers(numbers_);
      numbers_.clear();
    }
    flush_numbers();
    return end_object();
  }

  bool parse_error(size_t position, const std::string& /*token*/, const Json::exception& error) {
    const std::string_view before = text_.substr(0, std::max<size_t>(position, 1) - 1);
    const Place place{first_.file, first_.line + std::ranges::count(before, '\n'),
                      width_of(before.substr(before.rfind('\n') + 1)) + 1};
    const std::string_view near = text_.substr(std::min(before.size(), text_.size()), 8);
    if (near.starts_with("NaN") || near.starts_with("Infinity")) {
      throw error_at(
          place, code(),
          "broken JSON: NaN and Infinity are no JSON numbers; give a positive cost, or make the cell a wall");
    }
    std::string_view cause = error.what();
    cause = cause.substr(0, cause.find("; last read"));
    const size_t dash = cause.find(" - ");
    cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
    throw error_at(place, code(),
                   fmt::format("broken JSON: {}; check the brackets, commas and double quotes here",
                               printable(cause.substr(0, 120))));
  }

 private:
  [[nodiscard]] Code code() const { return packs_ ? Code::kBadMap : Code::kBadLine; }
  [[nodiscard]] Place whole() const { return {first_.file, packs_ ? 0 : first_.line}; }

  template <class Number>
  bool add_number(Number value) {
    if (!packs_ || open_.empty() || !open_.back()->is_array()) return add(value);
    numbers_.push_back(static_cast<double>(value));
    return true;
  }

  void flush_numbers() {
    for (const double number : numbers_) open_.back()->push_back(number);
    numbers_.clear();
  }

  Json& place_for_next() {
    if (open_.empty()) return *root_;
    flush_numbers();
    return open_.back()->is_array() ? open_.back()->emplace_back() : (*open_.back())[key_];
  }

  bool add(Json value) {
    place_for_next() = std::move(value);
    return true;
  }

  bool open(Json container) {
    if (open_.size() == kMaxJsonDepth)
      throw error_at(whole(), Code::kOverLimit, "the JSON is nested past the limit of 64 levels; flatten it");
    open_.push_back(&(place_for_next() = std::move(container)));
    return true;
  }

  std::string_view text_;
  Place first_;
  bool packs_;
  JsonDocument root_;
  std::vector<Json*> open_;
  /// The numbers that the innermost array ends with so far.
  std::vector<double> numbers_;
  std::string key_;
  /// That of the object whose "id" is being read, or 0.
  size_t id_depth_ = 0;
};

JsonDocument parse(std::string_view text, const Place& first, bool packs) {
  DocumentBuilder builder(text, first, packs);
  // A file may have comments.
  Json::sax_parse(text, &builder, Json::input_format_t::json, true, packs);
  return std::move(builder.document());
}

}  // namespace

void dismantle(Json& value) noexcept {
  if (auto* items = value.get_ptr<Json::array_t*>()) {
    for (Json& item : *items) dismantle(item);
    items->clear();
  } else if (auto* members = value.get_ptr<Json::object_t*>()) {
    for (auto& [key, member] : *members) dismantle(member);
    members->clear();
  }
  value = nullptr;
}

JsonDocument parse_json(std::string_view text, const Place& first) { return parse(text, first, false); }

JsonDocument parse_json_file(std::string_view text, std::string_view name) { return parse(text, {name, 1}, true); }

std::string id_in(const Json& object) {
  const auto write = [](const auto& self, const Json& value) -> std::string {
    if (value.is_binary()) return {value.get_binary().begin(), value.get_binary().end()};
    if (!value.is_structured()) return value.dump(-1, ' ', true);
    std::string text;
    for (const auto& [key, item] : value.items())
      text += (text.empty() ? "" : ",") + (value.is_object() ? self(self, key) + ":" : "") + self(self, item);
    return value.is_object() ? "{" + text + "}" : "[" + text + "]";
  };
  return object.contains("id") ? write(write, object["id"]) : "";
}

Json pack_numbers(const std::vector<double>& numbers) {
  const auto is_byte = [](double number) {
    return number >= 0 && number <= 255 && number == static_cast<uint8_t>(number);
  };
  if (std::ranges::all_of(numbers, is_byte)) return Json::binary({numbers.begin(), numbers.end()}, kPackedBytes);
  std::vector<uint8_t> bytes(numbers.size() * sizeof(double));
  std::memcpy(bytes.data(), numbers.data(), bytes.size());
  return Json::binary(std::move(bytes), kPackedDoubles);
}

std::optional<std::vector<double>> numbers_in(const Json& array) {
  if (array.is_binary()) {
    const Json::binary_t& bytes = array.get_binary();
    if (bytes.subtype() == kPackedBytes) return std::vector<double>(bytes.begin(), bytes.end());
    std::vector<double> numbers(bytes.size() / sizeof(double));
    std::memcpy(numbers.data(), bytes.data(), bytes.size());
    return numbers;
  }
  if (!array.is_array() || !std::all_of(array.begin(), array.end(), std::mem_fn(&Json::is_number))) return std::nullopt;
  return array.get<std::vector<double>>();
}

}  // namespace gridpath
