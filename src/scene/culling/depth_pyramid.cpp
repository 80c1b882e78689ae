#include "scene/culling/depth_pyramid.hpp"

namespace sheaf::scene {

void PyramidBuilder::build(DepthPyramid& pyramid, const gl::Texture& depth, const Projection& seen_by) {
    pyramid.pixels = depth.size();
    pyramid.multisampled = depth.shape().kind == gl::TextureKind::multisample;
    pyramid.seen_by = seen_by;

    // Sizes round up: a level that dropped an odd last column would cull what shows only there.
    int texels = 0;
    int shift = pyramid_shift;
    for (glm::ivec4& level : pyramid.levels) {
        const glm::ivec2 size = ((pyramid.pixels - 1) >> shift++) + 1;
        level = {texels, size.x, size.y, 0};
        texels += size.x * size.y;
    }
    pyramid.texels.reserve(texels * sizeof(float), GrowingBuffer::Contents::drop);

    gl::Commands& commands = context_.commands();
    commands.bind_uniforms(pass_binding, context_.ring().push(pyramid.levels));
    commands.bind_storage(pyramid_binding, pyramid.texels->range());
    commands.bind_texture(source_unit, depth, context_.sampler({{.filter = Filter::nearest}}));
    (pyramid.multisampled ? base_from_samples_ : base_).use(context_);
    commands.dispatch({groups_for(pyramid.levels[0].y, 8), groups_for(pyramid.levels[0].z, 8), 1});
    commands.barrier(gl::Barrier::storage);
    upper_levels_.use(context_);
    commands.dispatch({1, 1, 1});
    commands.barrier(gl::Barrier::storage);
}

}  // namespace sheaf::scene
