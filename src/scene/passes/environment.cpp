#include "scene/passes/environment.hpp"

#include <algorithm>

#include <glm/glm.hpp>
#include <glm/gtc/constants.hpp>

#include <sheaf/core/error.hpp>

#include "scene/bindings.hpp"

namespace sheaf::scene {
namespace {

constexpr int reflection_size = 256;

/// Projects the panorama on spherical harmonics and blurs them with the cosine lobe
/// (Ramamoorthi and Hanrahan, "An efficient representation for irradiance environment maps", 2001).
std::array<glm::vec4, 9> project_irradiance(glm::ivec2 size, std::span<const glm::vec3> pixels) {
    // Each harmonic's squared norm, times 4 pi, times its band's share of the lobe.
    constexpr std::array<double, 9> weights{1, 2, 2, 2, 15.0 / 4, 15.0 / 4, 15.0 / 4, 5.0 / 16, 15.0 / 16};
    std::vector<glm::dvec2> headings;
    headings.reserve(size.x);
    for (int x = 0; x < size.x; ++x) {
        const double longitude = ((x + 0.5) / size.x - 0.5) * glm::two_pi<double>();
        headings.emplace_back(std::sin(longitude), -std::cos(longitude));
    }

    std::array<glm::dvec3, 9> sums{};
    for (int y = 0; y < size.y; ++y) {
        const double top = std::cos(glm::pi<double>() * y / size.y);
        const double bottom = std::cos(glm::pi<double>() * (y + 1) / size.y);
        const double share_of_sphere = (top - bottom) / 2 / size.x;
        const double height = (top + bottom) / 2;
        for (int x = 0; x < size.x; ++x) {
            const glm::dvec2 level = headings[x] * std::sqrt(1 - height * height);
            const glm::dvec3 n{level.x, height, level.y};
            const std::array<double, 9> harmonics{
                1, n.x, n.y, n.z, n.x * n.y, n.y * n.z, n.z * n.x, 3 * n.y * n.y - 1, n.x * n.x - n.z * n.z};
            const glm::dvec3 light = glm::dvec3(pixels[static_cast<std::size_t>(y) * size.x + x]) * share_of_sphere;
            for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += light * harmonics[i];
        }
    }
    std::array<glm::vec4, 9> result{};
    for (std::size_t i = 0; i < sums.size(); ++i) result[i] = {sums[i] * weights[i], 0};
    return result;
}

}  // namespace

Environment::Environment(gl::Context& context, const HdrImage& image)
    : panorama(context, "environment",
               {.format = gl::Format::r11g11b10f, .size = image.size, .levels = gl::full_mip_levels(image.size)}),
      reflections(context, "environment reflections",
                  {.format = gl::Format::rgba16f,
                   .size = glm::ivec2(reflection_size),
                   .levels = last_environment_level + 1,
                   .kind = gl::TextureKind::cube}) {
    const gl::TextureRegion whole{.rect = {.size = image.size}};
    if (image.pixels.size() * sizeof(glm::vec3) != panorama.bytes_in(whole)) {
        throw Error("the image's pixels do not match its size");
    }
    std::vector<glm::vec3> pixels(image.pixels.size());
    std::ranges::transform(image.pixels, pixels.begin(), [](glm::vec3 light) {
        return glm::any(glm::isnan(light)) ? glm::vec3(0) : glm::clamp(light, 0.0F, 60'000.0F);
    });
    irradiance = project_irradiance(image.size, pixels);
    panorama.write(whole, std::as_bytes(std::span(pixels)));
    panorama.generate_mipmaps();

    gl::Commands& commands = context.commands();
    LazyProgram blur = LazyProgram::compute("blur_environment.comp.glsl");
    blur.use(context);
    commands.bind_texture(source_unit, panorama, context.sampler({{.filter = Filter::mipmap, .wrap_x = Wrap::repeat}}));
    for (int level = 0; level < reflections.shape().levels; ++level) {
        const std::uint32_t side = groups_for(reflections.size(level).x, 8);
        commands.bind_image(0, reflections, level);
        commands.bind_uniforms(pass_binding, context.ring().push(glm::vec4(static_cast<float>(level))));
        commands.dispatch({side, side, 6});
    }
    commands.barrier(gl::Barrier::textures);
}

}  // namespace sheaf::scene
