#include <array>

#include <png.h>
#include <stb_image_write.h>
#include <webp/encode.h>

#include <sheaf/assets/hdr_image.hpp>
#include <sheaf/assets/image_file.hpp>

#include "support/files.hpp"
#include "support/matchers.hpp"

namespace sheaf::testing {
namespace {

using namespace std::string_literals;

/// 32x16, with red, green, blue and white quarters in reading order.
Image quarters() {
    constexpr std::array corners{colors::red, colors::green, colors::blue, colors::white};
    Image image = Image::filled({32, 16}, {});
    for (int y = 0; y < 16; ++y) {
        for (int x = 0; x < 32; ++x) image.at(x, y) = corners.at(y / 8 * 2 + x / 16);
    }
    return image;
}

void append_bytes(void* text, void* bytes, int count) {
    static_cast<std::string*>(text)->append(static_cast<char*>(bytes), count);
}

template <typename Writer, typename... Extra>
std::string written_by_stb(Writer writer, Extra... extra) {
    const Image image = quarters();
    std::string bytes;
    writer(append_bytes, &bytes, image.size.x, image.size.y, 4, image.pixels.data(), extra...);
    return bytes;
}

std::string lossless_webp(const Image& image) {
    std::uint8_t* data = nullptr;
    const std::size_t size = WebPEncodeLosslessRGBA(reinterpret_cast<const std::uint8_t*>(image.pixels.data()),
                                                    image.size.x, image.size.y, image.size.x * 4, &data);
    std::string bytes(reinterpret_cast<char*>(data), size);
    WebPFree(data);
    return bytes;
}

std::string jpeg_with_orientation(int orientation) {
    const std::string exif = "\xff\xe1\0\x22"s + "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s +
                             static_cast<char>(orientation) + "\0\0\0\0\0\0"s;
    return written_by_stb(stbi_write_jpg_to_func, 100).insert(2, exif);
}

std::string png_of(png_uint_32 format, const void* two_pixels, const void* two_colors = nullptr) {
    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    png.width = 2;
    png.height = 1;
    png.format = format;
    png.colormap_entries = 2;
    std::string bytes(1000, '\0');
    png_alloc_size_t size = bytes.size();
    png_image_write_to_memory(&png, bytes.data(), &size, 0, two_pixels, 0, two_colors);
    return bytes.substr(0, size);
}

std::string radiance_ramp(int width) {
    std::vector<glm::vec3> pixels(static_cast<std::size_t>(width) * 2, {0.25F, 0.5F, 1});
    pixels.back() = {64, 32, 0};
    std::string bytes;
    stbi_write_hdr_to_func(append_bytes, &bytes, width, 2, 3, &pixels[0].x);
    return bytes;
}

TEST(ImageFile, APngComesBackAsItWasWritten) {
    const ScratchFolder folder;
    Image image = quarters();
    image.at(3, 4) = {10, 20, 30, 40};
    write_png(folder / "named.JPG", image);
    EXPECT_EQ(read_image(folder / "named.JPG"), image);
}

TEST(ImageFile, LosslessFormatsAreToldByContent) {
    EXPECT_EQ(decode_image(lossless_webp(quarters()), "a"), quarters());
    EXPECT_EQ(decode_image(written_by_stb(stbi_write_bmp_to_func), "a"), quarters());
    EXPECT_EQ(decode_image(written_by_stb(stbi_write_tga_to_func), "a"), quarters());
    EXPECT_EQ(decode_image("P6 1 1 255\n\x01\x02\x03", "a"), Image::filled({1, 1}, {1, 2, 3}));
}

TEST(ImageFile, PalettesAndSixteenBitGreyAreExpandedWithNoGamma) {
    const std::array<std::uint8_t, 2> indices{1, 0};
    const std::array<Color, 2> palette{{{1, 2, 3, 4}, {5, 6, 7, 255}}};
    EXPECT_THAT(decode_image(png_of(PNG_FORMAT_RGBA_COLORMAP, indices.data(), palette.data()), "a").pixels,
                ::testing::ElementsAre(palette[1], palette[0]));
    const std::array<std::uint16_t, 2> greys{0x8080, 0xffff};
    EXPECT_THAT(decode_image(png_of(PNG_FORMAT_LINEAR_Y, greys.data()), "a").pixels,
                ::testing::ElementsAre(colors::gray, colors::white));
}

TEST(ImageFile, AJpegIsTurnedUprightUnlessAskedNotToBe) {
    using namespace colors;
    const std::array top_left{red, green, white, blue, red, blue, white, green};
    const std::array top_right{green, red, blue, white, blue, red, green, white};
    for (int orientation = 1; orientation <= 8; ++orientation) {
        SCOPED_TRACE(orientation);
        const Image image = decode_image(jpeg_with_orientation(orientation), "a");
        EXPECT_EQ(image.size, orientation <= 4 ? glm::ivec2(32, 16) : glm::ivec2(16, 32));
        EXPECT_THAT(image.at(0, 0), near_color(top_left.at(orientation - 1), 4));
        EXPECT_THAT(image.at(image.size.x - 1, 0), near_color(top_right.at(orientation - 1), 4));
    }
    EXPECT_EQ(decode_image(jpeg_with_orientation(6), "a", {.apply_orientation = false}),
              decode_image(jpeg_with_orientation(1), "a"));
}

TEST(ImageFile, EveryFormatReportsAFileThatIsCutShortOrTooLarge) {
    for (const std::string& bytes :
         {encode_png(quarters()), jpeg_with_orientation(1), lossless_webp(quarters()), radiance_ramp(300),
          written_by_stb(stbi_write_bmp_to_func), written_by_stb(stbi_write_tga_to_func)}) {
        for (std::size_t size = 0; size < bytes.size() - 20; size += 7) {
            EXPECT_THAT([&] { decode_image(bytes.substr(0, size), "cut"); }, fails_with("cut: ")) << size;
        }
        EXPECT_THAT([&] { decode_image(bytes, "big", {.max_pixels = 500}); }, fails_with("over the limit"));
    }
}

TEST(ImageFile, OtherFilesAndEmptyImagesAreRefused) {
    EXPECT_THAT([] { decode_image("<html></html>", "page.png"); }, fails_with("page.png: is not a PNG"));
    EXPECT_THAT([] { encode_png({}); }, fails_with("0x0"));
    EXPECT_THAT([] { encode_png({.size = {2, 2}}); }, fails_with("from 0 pixels"));
}

TEST(HdrImage, RadianceKeepsLightAboveOneInPlainAndPackedRows) {
    const ScratchFolder folder;
    for (const int width : {3, 300}) {
        const HdrImage image = read_hdr_image(folder.write("sky.hdr", radiance_ramp(width)));
        ASSERT_EQ(image.size, glm::ivec2(width, 2));
        EXPECT_EQ(image.at(0, 0), glm::vec3(0.25F, 0.5F, 1));
        EXPECT_EQ(image.at(width - 1, 1), glm::vec3(64, 32, 0));
    }
}

TEST(HdrImage, AnOrdinaryImageIsMadeLinear) {
    const ScratchFolder folder;
    write_png(folder / "grey.png", Image::filled({1, 1}, colors::gray));
    EXPECT_THAT(read_hdr_image(folder / "grey.png").at(0, 0), near_point(glm::vec3(0.2159F), 0.001F));
}

TEST(HdrImage, TheSampleSkyIsBrighterThanWhite) {
    SHEAF_REQUIRE_SAMPLES();
    const HdrImage sky = read_hdr_image(samples / "gltf/env/potsdamer_platz_1k.hdr");
    EXPECT_EQ(sky.size, glm::ivec2(1024, 512));
    EXPECT_TRUE(std::ranges::any_of(sky.pixels, [](glm::vec3 pixel) { return pixel.g > 2; }));
}

}  // namespace
}  // namespace sheaf::testing
