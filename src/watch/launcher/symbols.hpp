#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace sheaf::watch {

/// Reads the symbol table of each program or library once.
class Symbols {
public:
    /// For "/path/to/file+0x1234", the function that holds that address, or "file+0x1234" if no symbol covers it.
    std::string name_of(std::string_view caller);

private:
    struct Function {
        std::uint64_t size = 0;
        std::string name;
    };
    /// By address.
    using Functions = std::map<std::uint64_t, Function>;

    static Functions read_functions(const std::string& path);

    std::map<std::string, Functions> files_;
};

}  // namespace sheaf::watch
