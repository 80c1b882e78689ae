#pragma once

#include <memory>

#include <sheaf/core/camera.hpp>
#include <sheaf/scene/look.hpp>

namespace sheaf {

namespace scene {
struct ViewHistory;
}

enum class Shading {
    physical,  ///< glTF's metallic-roughness model
    diffuse,   ///< colour times the light that falls on it, with no highlights or reflections
};

/// The sun's shadows.
struct ShadowSettings {
    bool enabled = true;
    /// From 1 to 4 maps, each reaching about three times as far as the one before.
    int cascades = 3;
    /// The side of each map, in texels.
    int size = 1024;
    /// How far from the camera shadows reach, in metres.
    float range = 150;

    friend bool operator==(const ShadowSettings&, const ShadowSettings&) = default;
};

enum class HdrFormat { r11g11b10f, rgba16f };

enum class ToneMap {
    neutral,  ///< Khronos PBR Neutral: colours stay as they were authored, and highlights roll off
    filmic,   ///< more contrast, after ACES
    none,     ///< what is too bright is clipped
};

/// What happens to the lit picture before it reaches the target.
struct PostSettings {
    /// With post effects off, the scene is shaded straight into the target's 8 bits.
    bool enabled = true;
    HdrFormat format = HdrFormat::r11g11b10f;
    /// Multiplies all light.
    float exposure = 1;
    ToneMap tone_map = ToneMap::neutral;
    bool fxaa = true;
    /// The share of light that spreads into a glow; 0.05 is subtle.
    float bloom = 0;
    /// False makes exposure, tone mapping and FXAA a pass each, which is slower and differs only along edges.
    bool merge_passes = true;
};

/// What a view shows, and how well.
struct ViewSettings {
    ViewMask mask = 0xffff;
    Shading shading = Shading::physical;
    ShadowSettings shadows{};
    PostSettings post{};
    /// Samples a pixel for MSAA; lowered to what the driver has.
    int samples = 1;
    /// The most samples that a mipmapped texture takes where it is seen at a slant.
    int anisotropy = 8;
    /// A mesh gives way to a coarser level that strays from it by under this many pixels. 0 keeps every triangle.
    float detail_error_pixels = 0.75F;

    /// Keeps culling as from where the camera was, so that one can fly out and see what is left.
    bool freeze_culling = false;
    /// Draws a box around each object in view.
    bool show_bounds = false;

    /// Diffuse shading and nothing more: no shadows, post effects or coarser levels.
    static ViewSettings basic() {
        return {.shading = Shading::diffuse,
                .shadows = {.enabled = false},
                .post = {.enabled = false},
                .detail_error_pixels = 0};
    }
};

/// A camera on a scene. It remembers what it saw, to cull the next frame and keep its shadows; so keep it from frame
/// to frame, and use one for each camera.
class View {
public:
    explicit View(const Camera& first_camera = {}, const ViewSettings& first_settings = {});
    View(View&& other) noexcept;
    View& operator=(View&& other) noexcept;
    ~View();

    Camera camera;
    ViewSettings settings;

private:
    friend class Scene;
    std::unique_ptr<scene::ViewHistory> history_;
};

}  // namespace sheaf
