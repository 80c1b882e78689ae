#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include <sheaf/core/error.hpp>
#include <sheaf/core/file.hpp>

#include "assets/images/decoders.hpp"

namespace sheaf {
namespace {

constexpr std::string_view radiance_signature = "#?";

Image clamped_to_srgb(const HdrImage& light) {
    Image image = Image::filled(light.size, {});
    std::ranges::transform(light.pixels, image.pixels.begin(),
                           [](glm::vec3 pixel) { return Color::from_linear({pixel, 1}); });
    return image;
}

}  // namespace

glm::ivec2 EncodedImage::checked_size(std::int64_t width, std::int64_t height) const {
    if (width <= 0 || height <= 0) fail(fmt::format("an image cannot be {}x{} pixels", width, height));
    if (std::max(width, height) > std::numeric_limits<int>::max() ||
        static_cast<std::size_t>(width * height) > options.max_pixels) {
        fail(fmt::format("{}x{} is over the limit of {} pixels", width, height, options.max_pixels));
    }
    return {width, height};
}

void EncodedImage::fail(std::string_view cause) const {
    throw Error(name, cause);
}

Image decode_image(std::string_view bytes, const std::filesystem::path& name, const ImageOptions& options) {
    const EncodedImage file{bytes, name, options};
    if (bytes.empty()) file.fail("is empty");
    if (bytes.starts_with("\x89PNG")) return decode_png(file);
    if (bytes.starts_with("\xff\xd8")) return decode_jpeg(file);
    if (bytes.starts_with("RIFF")) return decode_webp(file);
    if (bytes.starts_with(radiance_signature)) return clamped_to_srgb(decode_radiance(file));
    return decode_with_stb(file);
}

Image read_image(const std::filesystem::path& path, const ImageOptions& options) {
    return decode_image(read_file(path), path, options);
}

HdrImage read_hdr_image(const std::filesystem::path& path) {
    const std::string bytes = read_file(path);
    if (bytes.starts_with(radiance_signature)) return decode_radiance({bytes, path, {}});
    const Image image = decode_image(bytes, path);
    HdrImage light{image.size, std::vector<glm::vec3>(image.pixels.size())};
    std::ranges::transform(image.pixels, light.pixels.begin(),
                           [](Color pixel) { return glm::vec3(pixel.to_linear()); });
    return light;
}

void write_png(const std::filesystem::path& path, const Image& image) {
    write_file(path, encode_png(image));
}

}  // namespace sheaf
