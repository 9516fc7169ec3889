#pragma once

#include <concepts>
#include <cstdint>

namespace gridpath {

/// A state of a search, by whatever number its graph gives it.
enum class Node : uint32_t {};

/// The parent of a root.
inline constexpr Node kNoNode{~uint32_t{0}};

constexpr uint32_t number_of(Node node) { return static_cast<uint32_t>(node); }

/// Costs are whole numbers where a map allows it, so that equal ones tie exactly.
template <class Cost>
concept SearchCost = std::same_as<Cost, uint64_t> || std::same_as<Cost, double>;

/// Decides which node is next. No entry is ever removed or updated: a node that is reached more cheaply is pushed
/// again, and the search skips the outdated entry.
template <class Open, class Cost>
concept OpenList = requires(Open open, Node node, Cost g, Cost h) {
  open.push(node, g, h);
  { open.pop(node) } -> std::same_as<bool>;
};

enum class Ending : uint8_t { kFound, kExhausted, kOutOfBudget };

/// Sums of equal steps in another order differ in their last digits, which is no reason to reopen a node.
template <SearchCost Cost>
constexpr bool is_clearly_cheaper(Cost offered, Cost known) {
  if constexpr (std::integral<Cost>) {
    return offered < known;
  } else {
    return offered < known * (1 - 1e-14);
  }
}

/// An observer counts, records or stops a search. This one does none of that, and the compiler removes it.
struct NullObserver {
  static constexpr bool kObserves = false;
  static void opening(Node /*node*/, auto /*g*/, auto /*h*/) {}
  static bool may_expand(Node /*node*/) { return true; }
};

}  // namespace gridpath
