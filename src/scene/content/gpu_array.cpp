#include "scene/content/gpu_array.hpp"

#include "scene/bindings.hpp"

namespace sheaf::scene {

void Scatterer::scatter(const std::byte* source, std::size_t element_size, std::span<const std::uint32_t> indices,
                        const gl::Buffer& destination) {
    constexpr std::size_t piece = sizeof(glm::uvec4);
    const std::size_t pieces_each = element_size / piece;
    const auto packed = context_.ring().allocate<std::byte>(indices.size() * element_size);
    for (std::size_t i = 0; i < indices.size(); ++i) {
        std::memcpy(&packed.data[i * element_size], source + indices[i] * element_size, element_size);
    }

    gl::Commands& commands = context_.commands();
    program_.use(context_);
    commands.bind_uniforms(pass_binding, context_.ring().push(glm::uvec4(indices.size(), pieces_each, 0, 0)));
    commands.bind_storage(entries_binding, context_.ring().push_all(indices));
    commands.bind_storage(input_binding, packed.range);
    commands.bind_storage(output_binding, destination.range());
    commands.barrier(gl::Barrier::storage);  // earlier draws may still be reading what this overwrites
    commands.dispatch({groups_for(indices.size() * pieces_each, group_size), 1, 1});
    commands.barrier(gl::Barrier::storage | gl::Barrier::copies);
}

}  // namespace sheaf::scene
