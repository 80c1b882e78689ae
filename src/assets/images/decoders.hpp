#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include <sheaf/assets/hdr_image.hpp>
#include <sheaf/assets/image_file.hpp>

namespace sheaf {

/// An image file that is being decoded.
struct EncodedImage {
    std::string_view bytes;
    std::filesystem::path name;
    ImageOptions options;

    const std::uint8_t* data() const { return reinterpret_cast<const std::uint8_t*>(bytes.data()); }

    /// The size that the header gives. Throws `Error` if it is empty or over the limit.
    glm::ivec2 checked_size(std::int64_t width, std::int64_t height) const;

    /// Throws the `Error` that names the file.
    [[noreturn]] void fail(std::string_view cause) const;
};

inline constexpr std::string_view cut_short = "the image is cut short";

Image decode_png(const EncodedImage& file);
Image decode_jpeg(const EncodedImage& file);
Image decode_webp(const EncodedImage& file);
Image decode_with_stb(const EncodedImage& file);
HdrImage decode_radiance(const EncodedImage& file);

}  // namespace sheaf
