#include "solvers/index_file.hpp"

#include <cstring>
#include <fstream>

#include "support/error.hpp"
#include "support/hash.hpp"
#include "support/paths.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

constexpr std::string_view kMagic = "gridpath index\r\n";
constexpr uint64_t kVersion = 1;
constexpr size_t kAlignment = 64;

struct Header {
  std::array<char, kMagic.size()> magic;
  uint64_t version;
  uint64_t key;
  /// Of the sections' bytes, in order.
  uint64_t checksum;
  uint64_t section_count;
  std::array<uint64_t, 10> section_bytes;
};
static_assert(sizeof(Header) % kAlignment == 0);

size_t padding_after(size_t bytes) { return (kAlignment - bytes % kAlignment) % kAlignment; }

}  // namespace

IndexFile::IndexFile(std::string path) : path_(std::move(path)) { std::ignore = read(kMagic.size()); }

/// A copy, and no mapping: what has been checked must stay as it is, whatever becomes of the file.
std::optional<IndexFile::Section> IndexFile::read(size_t most) const {
  const auto not_an_index = [&] {
    return error_at({path_}, Code::kBadIndex,
                    phrase("this is not a gridpath index, so it was left as it is; give `index` another name"));
  };
  std::error_code failure;
  const auto status = std::filesystem::status(path_of(path_), failure);
  if (path_ == "-" || (exists(status) && !is_regular_file(status))) throw not_an_index();
  if (!exists(status)) return std::nullopt;
  std::ifstream file(path_of(path_), std::ios::binary | std::ios::ate);
  if (!file) {
    throw error_at(
        {path_}, Code::kFile,
        fmt::format("cannot read it: {}; check the path and its permissions", std::generic_category().message(errno)));
  }
  const size_t size = std::min<size_t>(most, file.tellg());
  const auto bytes = std::make_shared<ZeroedArray<char>>(size);
  bytes->expect_dense_use();
  const auto count =
      static_cast<size_t>(file.seekg(0).read(bytes->data(), static_cast<std::streamsize>(size)).gcount());
  if (std::memcmp(bytes->data(), kMagic.data(), std::min(count, kMagic.size())) != 0) throw not_an_index();
  return Section(std::as_bytes(std::span(bytes->data(), count)), bytes);
}

uint64_t IndexFile::key_for(std::string_view kind, const SolverSetup& setup) {
  const Rules& rules = setup.rules;
  return hash_of(fmt::format("{} {} {:a} {}", kind, rules.moves, rules.diagonal_cost, static_cast<int>(rules.corners)),
                 setup.world.fingerprint());
}

void IndexFile::notice(std::string_view fault) {
  notices_.push_back({Code::kBadIndex,
                      fmt::format("the index {} {}, so it was rebuilt", printable(path_), fault),
                      {{"index", path_}}});
}

std::optional<std::vector<IndexFile::Section>> IndexFile::load(uint64_t key) {
  used_ = true;
  const std::optional<Section> stored = read(SIZE_MAX);
  if (!stored) return std::nullopt;
  const auto reject = [&](std::string_view fault) {
    notice(fault);
    return std::nullopt;
  };
  Header header{};
  if (stored->size() < sizeof header) return reject("is truncated");
  std::memcpy(&header, stored->data(), sizeof header);
  if (header.version != kVersion) return reject(fmt::format("has format version {}, not {}", header.version, kVersion));
  if (header.key != key) return reject("is stale: it was made for another map, other rules or another solver");
  if (header.section_count > header.section_bytes.size()) return reject("is damaged");

  const auto owner = std::make_shared<Section>(*stored);
  std::span<const std::byte> rest = owner->subspan(sizeof header);
  std::vector<Section> sections;
  uint64_t checksum = 0;
  const auto is_zero = [](auto value) { return value == decltype(value){0}; };
  for (const uint64_t bytes : std::span(header.section_bytes).first(header.section_count)) {
    if (bytes > rest.size() || padding_after(bytes) > rest.size() - bytes) return reject("is truncated");
    sections.emplace_back(rest.first(bytes), owner);
    checksum = hash_of(rest.first(bytes), checksum);
    if (!std::ranges::all_of(rest.subspan(bytes, padding_after(bytes)), is_zero)) return reject("is damaged");
    rest = rest.subspan(bytes + padding_after(bytes));
  }
  const bool spare_is_zero = std::ranges::all_of(std::span(header.section_bytes).subspan(sections.size()), is_zero);
  if (checksum != header.checksum || !rest.empty() || !spare_is_zero) return reject("is damaged");
  return sections;
}

void IndexFile::save(uint64_t key, std::span<const std::span<const std::byte>> sections) try {
  Header header{{}, kVersion, key, 0, sections.size(), {}};
  std::ranges::copy(kMagic, header.magic.begin());
  for (size_t at = 0; at < sections.size(); ++at) {
    header.section_bytes.at(at) = sections[at].size();
    header.checksum = hash_of(sections[at], header.checksum);
  }
  OutputFile& output = output_.value();
  output.write({reinterpret_cast<const char*>(&header), sizeof header});
  for (const auto section : sections) {
    output.write({reinterpret_cast<const char*>(section.data()), section.size()});
    output.write(std::string(padding_after(section.size()), '\0'));
  }
  output.commit();
} catch (const Error& error) {
  // The tables are sound, and the index is only a cache.
  output_.reset();
  notices_.push_back({Code::kFile, fmt::format("the index was not saved: {}", error.what()), {{"index", path_}}});
}

}  // namespace gridpath
