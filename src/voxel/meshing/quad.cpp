#include <sheaf/voxel/quad.hpp>

namespace sheaf {

std::size_t ChunkMesh::quad_count() const {
    std::size_t count = 0;
    for (const std::vector<Quad>& quads : groups_) count += quads.size();
    return count;
}

void ChunkMesh::clear() {
    for (std::vector<Quad>& quads : groups_) quads.clear();
}

}  // namespace sheaf
