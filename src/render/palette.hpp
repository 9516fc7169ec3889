#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "render/blocks.hpp"

namespace gridpath {

struct Colour {
  uint8_t red, green, blue;
  friend bool operator==(const Colour&, const Colour&) = default;
};

constexpr Colour rgb(uint32_t hex) {
  return {static_cast<uint8_t>(hex >> 16), static_cast<uint8_t>(hex >> 8), static_cast<uint8_t>(hex)};
}

inline Colour mix(Colour from, Colour to, float share) {
  const int weight = static_cast<int>(share * 256);
  const auto channel = [&](int one, int other) {
    return static_cast<uint8_t>((one * (256 - weight) + other * weight + 128) >> 8);
  };
  return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue)};
}

inline constexpr Colour kPaper = rgb(0xFFFFFF);
inline constexpr Colour kInk = rgb(0x1D2430);
inline constexpr Colour kFaintInk = rgb(0x5D6778);
inline constexpr Colour kWallColour = rgb(0x272E3B);
inline constexpr Colour kFloorColour = rgb(0xF6F4EF);
inline constexpr Colour kDearestColour = rgb(0xA5825A);
inline constexpr Colour kRouteColour = rgb(0xFFB000);
inline constexpr Colour kStartColour = rgb(0x119E5B);
inline constexpr Colour kGoalColour = rgb(0xE0312B);
inline constexpr Colour kLinkColour = rgb(0xC0188C);
inline constexpr Colour kBreachColour = rgb(0xFF6B5E);
inline constexpr Colour kOpenColour = rgb(0xFFDD57);
inline constexpr Colour kOverColour = rgb(0xE8480C);
inline constexpr Colour kTightColour = rgb(0x9BA1AC);

/// They are not a multiple of the lanes that agents' tracks keep to, so that two of one colour seldom overlap.
inline constexpr std::array kAgentColours{rgb(0x2B6CDE), rgb(0xE8590C), rgb(0x119E5B), rgb(0xD6247E),
                                          rgb(0x7B4BD0), rgb(0x0E9FB5), rgb(0xC29200), rgb(0xD42A2A),
                                          rgb(0x6E9A12), rgb(0x8B5A2B), rgb(0x3D4F8F), rgb(0xE57FB8)};
inline Colour agent_colour(size_t agent) { return kAgentColours[agent % kAgentColours.size()]; }

/// From first to last. It darkens steadily, so it can be followed with any colour blindness, and in print.
inline constexpr std::array kOrderRamp{rgb(0xC9EEF2), rgb(0x8FD0EE), rgb(0x62A2E8), rgb(0x6673DC), rgb(0x7444B8)};

inline Colour order_colour(float share) {
  const float place = std::clamp(share, 0.0F, 1.0F) * (kOrderRamp.size() - 1);
  const size_t below = std::min(static_cast<size_t>(place), kOrderRamp.size() - 2);
  return mix(kOrderRamp[below], kOrderRamp[below + 1], place - static_cast<float>(below));
}

inline constexpr float kOnOpenList = -2;

/// `order` is negative for a block that the search did not reach. Terrain shows through where it did.
inline Colour block_colour(const Blocks::Block& block, float order) {
  const Colour ground = order < 0 ? mix(kFloorColour, kDearestColour, block.dearness)
                                  : mix(order_colour(order), kWallColour, block.dearness * 0.42F);
  return mix(order == kOnOpenList ? kOpenColour : mix(ground, kTightColour, block.tight), kWallColour, block.walls);
}

}  // namespace gridpath
