#pragma once

#include <span>

#include <sheaf/text/font.hpp>

namespace sheaf {

/// Whether a character shows as a picture even with no selector after it.
bool is_emoji(std::uint32_t character);

/// The font for one grapheme cluster: the first that has all of it among `font`, its fallbacks, the built-in font
/// and, with `use_installed`, the installed ones. An emoji takes a colour font before any other.
const Font& font_for_cluster(std::span<const std::uint32_t> cluster, const Font& font, bool use_installed);

}  // namespace sheaf
