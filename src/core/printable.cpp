#include <fmt/core.h>

#include <sheaf/core/printable.hpp>

namespace sheaf {

std::string printable(std::string_view text) {
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        auto byte = static_cast<unsigned char>(text[i]);
        // U+0080 to U+009F, which terminals also obey, are C2 80 to C2 9F in UTF-8.
        const bool high_control = byte == 0xc2 && i + 1 < text.size() && (text[i + 1] & 0xe0) == 0x80;
        if (high_control) byte = static_cast<unsigned char>(text[++i]);
        if (high_control || byte < 0x20 || byte == 0x7f) {
            result += fmt::format("\\x{:02x}", byte);
        } else {
            result += text[i];
        }
    }
    return result;
}

}  // namespace sheaf
