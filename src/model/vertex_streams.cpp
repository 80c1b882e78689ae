#include "model/vertex_streams.hpp"

namespace sheaf {

void renumber_vertices(MeshData& mesh, std::span<const std::uint32_t> new_numbers, std::size_t count) {
    for (std::uint32_t& index : mesh.indices) index = new_numbers[index];
    for_each_stream(mesh, [&]<typename Stream>(Stream& stream) {
        Stream moved(count);
        for (std::size_t old = 0; old < stream.size(); ++old) {
            if (new_numbers[old] != dropped_vertex) moved[new_numbers[old]] = stream[old];
        }
        stream = std::move(moved);
    });
}

void drop_unused_vertices(MeshData& mesh) {
    std::vector<std::uint32_t> new_numbers(mesh.vertices.size(), dropped_vertex);
    for (const std::uint32_t index : mesh.indices) new_numbers[index] = 0;
    std::uint32_t count = 0;
    for (std::uint32_t& number : new_numbers) {
        if (number != dropped_vertex) number = count++;
    }
    if (count < mesh.vertices.size()) renumber_vertices(mesh, new_numbers, count);
}

}  // namespace sheaf
