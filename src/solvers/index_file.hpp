#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "gridpath/notice.hpp"
#include "solvers/path_solver.hpp"
#include "solvers/table.hpp"
#include "support/output_file.hpp"
#include "support/system.hpp"

namespace gridpath {

/// Prepared data kept between runs. docs/index-files.md describes the format.
class IndexFile {
 public:
  using Section = Table<std::byte>;

  /// Throws if there is a file at `path` that is not an index.
  explicit IndexFile(std::string path);

  /// Identifies what prepared data is for: the kind of data, the map and the rules.
  static uint64_t key_for(std::string_view kind, const SolverSetup& setup);

  /// The stored sections, if the file is whole and was made for `key`. Otherwise leaves a notice of why not.
  std::optional<std::vector<Section>> load(uint64_t key);
  void report_damage() { notice("is damaged"); }

  /// Opens the new file, so that a bad path fails before the work of building.
  void begin_saving() { output_.emplace(path_); }
  void save(uint64_t key, std::span<const std::span<const std::byte>> sections);

  [[nodiscard]] bool was_used() const { return used_; }
  [[nodiscard]] const std::vector<Notice>& notices() const { return notices_; }

 private:
  /// Up to `most` bytes; nothing if there is no file.
  [[nodiscard]] std::optional<Section> read(size_t most) const;
  void notice(std::string_view fault);

  std::string path_;

  std::optional<OutputFile> output_;
  std::vector<Notice> notices_;
  bool used_ = false;
};

struct IgnoreTable {
  void operator()(const auto& /*table*/) const {}
};

/// A solver's prepared data: `each(visit)` visits every `Table` in it, always in one order.
template <class T>
concept StorableTables = std::default_initializable<T> && requires(T tables, IgnoreTable visit) { tables.each(visit); };

/// Loads a solver's tables from the index file, or builds and saves them.
/// `fits(tables)` checks that every number in them is in range, so that even a forged file cannot cause a crash.
template <StorableTables Tables, std::predicate<const Tables&> Fits, std::invocable Build>
Tables load_or_build(std::string_view kind, const SolverSetup& setup, IndexFile* index, Fits fits, Build build) {
  if (!kHasFiles || index == nullptr) return build();
  const uint64_t key = IndexFile::key_for(kind, setup);
  Tables tables;
  if (const auto sections = index->load(key)) {
    size_t used = 0;
    tables.each([&]<class T>(Table<T>& table) {
      if (used++ >= sections->size()) return;
      const auto section = std::make_shared<IndexFile::Section>((*sections)[used - 1]);
      table = {{reinterpret_cast<const T*>(section->data()), section->size() / sizeof(T)}, section};
    });
    if (used == sections->size() && fits(tables)) return tables;
    index->report_damage();
  }
  index->begin_saving();
  tables = build();
  std::vector<std::span<const std::byte>> sections;
  tables.each([&]<class T>(Table<T>& table) {
    static_assert(std::has_unique_object_representations_v<T>, "padding would put stray bytes into the file");
    sections.push_back(std::as_bytes(std::span<const T>(table)));
  });
  index->save(key, sections);
  return tables;
}

}  // namespace gridpath
