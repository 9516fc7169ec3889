#include "solvers/index_file.hpp"

#include <fmt/format.h>
#include <sys/mman.h>

#include <cstring>
#include <filesystem>

#include "support/hash.hpp"
#include "support/input_file.hpp"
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

IndexFile::Section map_into_memory(const InputFile& file, size_t size) {
  if (size == 0) return {};
  void* memory = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.descriptor(), 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  return {{static_cast<const std::byte*>(memory), size},
          std::shared_ptr<void>(memory, [size](void* mapped) { munmap(mapped, size); })};
}

}  // namespace

IndexFile::IndexFile(std::string path) : path_(std::move(path)) {
  const auto not_an_index = [&] {
    return Error({path_}, "this is not a gridpath index, so it was left as it is; give --index another name");
  };
  std::error_code ignored;
  const auto status = std::filesystem::status(path_, ignored);
  if (path_ == "-" || (exists(status) && !is_regular_file(status))) throw not_an_index();
  if (!exists(status)) return;
  const InputFile file(path_);
  stored_ = map_into_memory(file, file.size().value_or(0));
  const size_t compared = std::min(stored_->size(), kMagic.size());
  if (compared > 0 && std::memcmp(stored_->data(), kMagic.data(), compared) != 0) throw not_an_index();
}

uint64_t IndexFile::key_for(std::string_view kind, const Problem& problem) {
  const Rules& rules = problem.rules;
  return hash_of(fmt::format("{} {} {:a} {}", kind, rules.moves, rules.diagonal_cost, static_cast<int>(rules.corners)),
                 problem.grid.fingerprint());
}

void IndexFile::notice(std::string_view fault) {
  notices_.push_back(fmt::format("the index {} {}, so it was rebuilt", printable(path_), fault));
}

std::optional<std::vector<IndexFile::Section>> IndexFile::load(uint64_t key) {
  used_ = true;
  if (!stored_) return std::nullopt;
  const auto reject = [&](std::string_view fault) {
    notice(fault);
    return std::nullopt;
  };
  Header header{};
  if (stored_->size() < sizeof header) return reject("is truncated");
  std::memcpy(&header, stored_->data(), sizeof header);
  if (header.version != kVersion) return reject(fmt::format("has format version {}, not {}", header.version, kVersion));
  if (header.key != key) return reject("is stale: it was made for another map, other rules or another solver");
  if (header.section_count > header.section_bytes.size()) return reject("is damaged");

  const auto owner = std::make_shared<Section>(*stored_);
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

void IndexFile::save(uint64_t key, std::span<const std::span<const std::byte>> sections) {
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
}

}  // namespace gridpath
