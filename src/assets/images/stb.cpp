#include <algorithm>
#include <cstdlib>
#include <memory>

#include <fmt/core.h>
#include <stb_image.h>

#include "assets/images/decoders.hpp"

namespace sheaf {
namespace {

/// Feeds stb_image, which takes what lies past a file's end for zeros, and notes when it asks for that.
struct StbStream {
    std::string_view unread;
    bool overrun = false;

    static int read(void* user, char* out, int count) {
        auto& stream = *static_cast<StbStream*>(user);
        stream.overrun |= stream.unread.empty();
        const auto copied = static_cast<int>(stream.unread.copy(out, count));
        skip(user, copied);
        return copied;
    }

    static void skip(void* user, int count) {
        std::string_view& unread = static_cast<StbStream*>(user)->unread;
        unread.remove_prefix(std::min<std::size_t>(count, unread.size()));
    }

    static int at_end(void* user) { return static_cast<StbStream*>(user)->unread.empty() ? 1 : 0; }
};

}  // namespace

Image decode_with_stb(const EncodedImage& file) {
    constexpr std::size_t header_limit = 1U << 20U;
    glm::ivec2 size{0};
    const auto header_size = static_cast<int>(std::min(file.bytes.size(), header_limit));
    if (stbi_info_from_memory(file.data(), header_size, &size.x, &size.y, nullptr) == 0) {
        file.fail("is not a PNG, JPEG, WebP, BMP, TGA, GIF, PSD, PNM or Radiance image");
    }
    file.checked_size(size.x, std::abs(std::int64_t{size.y}));  // a BMP stored from the top gives a negative height

    StbStream stream{file.bytes};
    const stbi_io_callbacks callbacks{StbStream::read, StbStream::skip, StbStream::at_end};
    int channels = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_callbacks(&callbacks, &stream, &size.x, &size.y, &channels, 4), stbi_image_free);
    if (stream.overrun) file.fail(cut_short);
    if (!pixels) file.fail(fmt::format("broken image: {}", stbi_failure_reason()));
    const auto* first = reinterpret_cast<const Color*>(pixels.get());
    return {size, std::vector(first, first + static_cast<std::size_t>(size.x) * size.y)};
}

}  // namespace sheaf
