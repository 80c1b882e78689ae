#pragma once

#include <span>
#include <string_view>

namespace sheaf {

/// A file that `sheaf_embed` compiled into the library.
struct EmbeddedFile {
    std::string_view name;
    std::string_view bytes;
};

using EmbeddedFiles = std::span<const EmbeddedFile>;

}  // namespace sheaf
