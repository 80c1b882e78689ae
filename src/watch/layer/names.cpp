#include "watch/layer/names.hpp"

#include <array>
#include <charconv>
#include <climits>

#include <dlfcn.h>
#include <link.h>
#include <unistd.h>

namespace sheaf::watch {

const char* Names::keep(std::string_view text) {
    constexpr std::size_t most_texts = 65'536;  // some programs put the frame's number in a debug group's name
    if (const auto known = texts_.find(text); known != texts_.end()) return known->c_str();
    return texts_.size() < most_texts ? texts_.emplace(text).first->c_str() : "(too many names)";
}

const char* Names::of_caller(const void* address) {
    const char*& name = callers_[address];
    if (name) return name;
    Dl_info info{};
    link_map* file = nullptr;
    if (dladdr1(address, &info, reinterpret_cast<void**>(&file), RTLD_DL_LINKMAP) == 0)
        return name = "(generated code)";
    std::array<char, 16> digits{};
    const auto offset = reinterpret_cast<std::uintptr_t>(address) - 1 - file->l_addr;
    const std::string_view hexadecimal(digits.begin(), std::to_chars(digits.begin(), digits.end(), offset, 16).ptr);
    std::string path = *file->l_name != '\0' ? file->l_name : program_path();
    return name = keep(path.append("+0x").append(hexadecimal));
}

std::string program_path() {
    std::array<char, PATH_MAX> path{};
    const ssize_t size = readlink("/proc/self/exe", path.data(), path.size());
    return size > 0 ? std::string(path.data(), size) : "";
}

}  // namespace sheaf::watch
