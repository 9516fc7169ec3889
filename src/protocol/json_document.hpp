#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <vector>

#include "support/error.hpp"

namespace gridpath {

using Json = nlohmann::json;

inline constexpr size_t kMaxJsonDepth = 64;

/// Empties a value without taking memory. Its own destructor takes some, and so aborts when there is none left.
void dismantle(Json& value) noexcept;

/// JSON that may be large, and so must be able to go while memory is short.
class JsonDocument {
 public:
  // NOLINTBEGIN(bugprone-exception-escape): making a null value cannot throw.
  JsonDocument() = default;
  JsonDocument(JsonDocument&& other) noexcept { root_.swap(other.root_); }
  // NOLINTEND(bugprone-exception-escape)
  JsonDocument& operator=(JsonDocument&&) = delete;
  ~JsonDocument() { dismantle(root_); }

  Json& operator*() { return root_; }
  const Json& operator*() const { return root_; }
  Json* operator->() { return &root_; }
  const Json* operator->() const { return &root_; }

 private:
  Json root_;
};

/// Parses within the limit on nesting, and refuses a key that is given twice. `first` is where the text begins.
JsonDocument parse_json(std::string_view text, const Place& first);

/// The same for a whole file, in which long arrays of numbers are packed into a sixteenth or half of the memory.
/// Read those with `numbers_in`.
JsonDocument parse_json_file(std::string_view text, std::string_view name);

/// The "id" of an object from `parse_json`, as JSON, with every digit of its numbers. Empty if it has none.
std::string id_in(const Json& object);

Json pack_numbers(const std::vector<double>& numbers);

/// The numbers of an array, packed or not; nothing if it is anything else.
std::optional<std::vector<double>> numbers_in(const Json& array);

}  // namespace gridpath
