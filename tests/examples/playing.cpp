#include "playing.hpp"

#include <thread>

#include <glm/vec3.hpp>

#include <sheaf/assets/image_file.hpp>

#include "platform/screen.hpp"

namespace sheaf::testing {
namespace {

/// Averages whole squares of pixels, until it is at most 320 wide.
Image thumbnail_of(const Image& image) {
    const int factor = (image.size.x + 319) / 320;
    Image small = Image::filled(image.size / factor, {});
    for (int y = 0; y < small.size.y; ++y) {
        for (int x = 0; x < small.size.x; ++x) {
            glm::ivec3 sum{0};
            for (int i = 0; i < factor * factor; ++i) {
                const Color pixel = image.at(x * factor + i % factor, y * factor + i / factor);
                sum += glm::ivec3(pixel.r, pixel.g, pixel.b);
            }
            const glm::vec<3, std::uint8_t> mean(sum / (factor * factor));
            small.at(x, y) = {mean.r, mean.g, mean.b};
        }
    }
    return small;
}

/// Like `eventually`, but it leaves the processors to the program between looks.
bool sooner_or_later(const std::function<bool()>& condition) {
    return eventually([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        return condition();
    });
}

}  // namespace

std::filesystem::path example_program(const std::string& name) {
    return std::filesystem::path(SHEAF_BUILD) / "bin/examples" / name;
}

Image snapshot_of(const std::filesystem::path& program, const ScratchFolder& folder) {
    use_virtual_display();
    const Outcome outcome = run_program({"env", "-C", folder.path(), "SHEAF_SNAPSHOT=snapshot.png", program});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return read_image(folder / "snapshot.png");
}

::testing::AssertionResult looks_like_picture(const Image& image, const std::string& name) {
    const std::filesystem::path file = std::filesystem::path("pictures") / (name + ".png");
    const Image actual = thumbnail_of(image);
    std::filesystem::create_directories(SHEAF_BUILD / file.parent_path());
    write_png(SHEAF_BUILD / file, actual);

    const Image stored = read_image(SHEAF_SOURCE "/examples" / file);
    if (stored.size != actual.size) return ::testing::AssertionFailure() << SHEAF_BUILD / file << " has another size";
    std::size_t differing = 0;
    for (std::size_t i = 0; i < stored.pixels.size(); ++i) {
        differing += within(stored.pixels[i], actual.pixels[i], 16) ? 0 : 1;
    }
    if (differing < stored.pixels.size() / 400) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << differing << " pixels differ in " << SHEAF_BUILD / file;
}

void send_input(std::vector<std::string> words) {
    words.insert(words.begin(), "xdotool");
    EXPECT_EQ(run_program(std::move(words)).status, 0);
}

Playing::Playing(const ScratchFolder& folder, const std::string& name, const std::vector<std::string>& arguments)
    : name_(name) {
    use_virtual_display();
    send_input({"mousemove", "5", "5"});
    std::vector<std::string> words{"env", "-C", folder.path(), example_program(name)};
    words.insert(words.end(), arguments.begin(), arguments.end());
    process_.emplace(std::move(words));
}

bool Playing::says(const std::string& words) const {
    return sooner_or_later([&] { return process_->out().find(words) != std::string::npos; });
}

bool Playing::shows(glm::ivec2 pixel, const ::testing::Matcher<Color>& color) {
    return sooner_or_later([&] { return color.Matches(screen_pixel(pixel)); });
}

bool Playing::shows_its_picture(glm::ivec2 size) const {
    return sooner_or_later([&] { return static_cast<bool>(looks_like_picture(screen_image({.size = size}), name_)); });
}

}  // namespace sheaf::testing
