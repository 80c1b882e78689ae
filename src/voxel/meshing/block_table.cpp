#include "voxel/meshing/block_table.hpp"

namespace sheaf::voxel {

BlockTable::BlockTable(const BlockTypes& types) : shapes_(types.block_count()) {
    forms_.fill(Form::nothing);
    for (std::size_t id = 1; id < types.block_count(); ++id) {
        const BlockType& type = types[{static_cast<std::uint16_t>(id)}];
        forms_[id] = type.shape.empty() ? cube_form(type.opacity) : Form::shaped;
        shapes_[id] = {type.opacity, static_cast<std::uint32_t>(type.shape.size())};
        const auto form = static_cast<std::size_t>(forms_[id]);
        present_[form] = true;
        if (id < 256) low_blocks_[form].halves[id / 128][id % 16] |= static_cast<std::uint8_t>(1U << id / 16 % 8);
    }
}

}  // namespace sheaf::voxel
