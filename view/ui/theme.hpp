#pragma once

#include "view/canvas/geometry.hpp"

/// The colours of every screen: night-blue panels, gold trim and cream letters.
namespace cardtree::gui::theme {

inline constexpr Rgba kInk = Rgba::hex(0x0D0B18);
inline constexpr Rgba kPanel = Rgba::hex(0x1A1730);
inline constexpr Rgba kRaised = Rgba::hex(0x2D2850);
inline constexpr Rgba kEdge = Rgba::hex(0x544B80);
inline constexpr Rgba kGold = Rgba::hex(0xF2C566);
inline constexpr Rgba kBronze = Rgba::hex(0xA9772F);
inline constexpr Rgba kCream = Rgba::hex(0xF7EFDC);
inline constexpr Rgba kMuted = Rgba::hex(0xADA5C8);
inline constexpr Rgba kGood = Rgba::hex(0x8FE88A);
inline constexpr Rgba kBad = Rgba::hex(0xFF8474);
inline constexpr Rgba kBlood = Rgba::hex(0xDB4450);
inline constexpr Rgba kSteel = Rgba::hex(0x5AA2E0);
/// The glow round what can be played, and what a hint suggests.
inline constexpr Rgba kReady = Rgba::hex(0x7FE3F0);
inline constexpr Rgba kArcane = Rgba::hex(0x9B6BE8);

}  // namespace cardtree::gui::theme
