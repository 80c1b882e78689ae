#pragma once

#include <span>

#include <sheaf/text/font.hpp>

namespace sheaf {

/// The most fitting installed font that has all of `characters`, or null. It lasts as long as the process.
/// With `pictorial`, only a colour font will do. The first call starts fontconfig.
const Font* find_installed_font(std::span<const std::uint32_t> characters, bool pictorial);

}  // namespace sheaf
