#pragma once

#include "scene/culling/occlusion_queries.hpp"
#include "scene/passes/post.hpp"
#include "scene/passes/shadows.hpp"

namespace sheaf::scene {

/// What a `View` keeps from one frame to the next. It may outlive its scene, and is then only destroyed.
struct ViewHistory {
    ViewHistory(std::shared_ptr<gl::Context> gl_context, Content& content)
        : context(std::move(gl_context)),
          scene(content.identity),
          pyramid(*context),
          queries(content),
          shadows(content) {}

    std::shared_ptr<gl::Context> context;
    std::shared_ptr<const void> scene;  ///< `Content::identity`
    ViewBuffers buffers;
    ColorBuffer outline_mask;
    DepthPyramid pyramid;
    OcclusionQueries queries;
    Shadows shadows;
    /// Where culling was last done from.
    std::optional<Projection> culled_from;
};

}  // namespace sheaf::scene
