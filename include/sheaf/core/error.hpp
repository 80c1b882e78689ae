#pragma once

#include <filesystem>
#include <stdexcept>
#include <string_view>

namespace sheaf {

/// What Sheaf throws for a bad file or a misuse. The message is one line that names the cause.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;

    /// The message is "file: cause".
    Error(const std::filesystem::path& file, std::string_view cause);
};

/// The machine has no usable OpenGL: no driver, no display, or a missing version or extension.
class GraphicsError : public Error {
public:
    using Error::Error;
};

/// Calls `read`, and puts the file's name before the cause of any `Error`.
template <typename Read>
auto naming_file(const std::filesystem::path& path, Read read) {
    try {
        return read();
    } catch (const Error& error) {
        throw Error(path, error.what());
    }
}

}  // namespace sheaf
