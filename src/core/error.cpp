#include <fmt/core.h>

#include <sheaf/core/error.hpp>

namespace sheaf {

Error::Error(const std::filesystem::path& file, std::string_view cause)
    : std::runtime_error(fmt::format("{}: {}", file.string(), cause)) {}

}  // namespace sheaf
