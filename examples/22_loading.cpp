// A worker thread makes images while the window shows a progress bar. Readers such as read_image and read_gltf run on
// any thread in the same way; only the upload belongs to the device's thread.

#include <cmath>
#include <complex>
#include <future>
#include <thread>
#include <vector>

#include <sheaf/sheaf.hpp>

namespace {

constexpr int image_count = 18;

/// Slow work that stands in for reading a file: a Julia set.
sheaf::Image fractal(int number) {
    const std::complex<float> seed = std::polar(0.7885F, 1.55F + 0.09F * static_cast<float>(number));
    sheaf::Image image = sheaf::Image::filled({384, 384}, {});
    for (int y = 0; y < image.size.y; ++y) {
        for (int x = 0; x < image.size.x; ++x) {
            std::complex<float> z(static_cast<float>(x - 192) / 125, static_cast<float>(y - 192) / 125);
            int steps = 0;
            for (; steps < 100 && std::norm(z) < 4; ++steps) z = z * z + seed;
            const float depth = std::sqrt(static_cast<float>(steps) / 100);
            image.at(x, y) = sheaf::Color::hsv(3.6F + 3.4F * depth, 0.7F, std::min(1.6F * depth, 1.0F));
        }
    }
    return image;
}

}  // namespace

int main() {
    sheaf::Window window({.title = "Loading", .size = {800, 480}, .clear_color = sheaf::Color::hex(0x10131c)});
    sheaf::Canvas canvas(window.device());

    // A task hands its result to the future, and so it does with any sheaf::Error that it throws.
    std::vector<std::packaged_task<sheaf::Image()>> tasks;
    std::vector<std::future<sheaf::Image>> images;
    images.reserve(image_count);
    for (int i = 0; i < image_count; ++i) images.push_back(tasks.emplace_back([i] { return fractal(i); }).get_future());
    const std::jthread worker([&](const std::stop_token& stop) {
        for (auto& task : tasks) {
            if (!stop.stop_requested()) task();
        }
    });

    std::vector<sheaf::Texture> textures;
    while (auto frame = window.next_frame()) {
        const std::size_t next = textures.size();
        if (next < images.size() && images[next].wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
            textures.push_back(window.device().load(images[next].get(), {.filter = sheaf::Filter::mipmap}));
        }

        for (int i = 0; i < std::ssize(textures); ++i) {
            canvas.sprite(textures[i], glm::ivec2(i % 6, i / 6) * 128 + 20, {.size = {{120, 120}}});
        }
        const float share = static_cast<float>(textures.size()) / image_count;
        canvas.text(std::to_string(textures.size()) + " of " + std::to_string(image_count) + " loaded", {20, 414});
        canvas.rect({{20, 444}, {760, 16}}, {.fill = sheaf::Color::hex(0x39415a), .radius = 8});
        canvas.rect({{20, 444}, {760 * share, 16}}, {.fill = sheaf::Color::hex(0x3ddbc0), .radius = 8});
        canvas.render(frame->target());
    }
}
