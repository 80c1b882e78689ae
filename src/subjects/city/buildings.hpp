#pragma once

#include <sheaf/model/material.hpp>
#include <sheaf/model/mesh_data.hpp>

#include "subjects/dice.hpp"

namespace sheaf::subjects {

/// From the middle of one road to the middle of the next, in metres.
inline constexpr float block_pitch = 38;
inline constexpr float road_width = 12;
inline constexpr float kerb_height = 0.14F;

/// Two storeys of two windows, `side` pixels each way. The wall is white, for a building to tint, as are the corners.
Material make_facade(int side, Dice& dice);

/// A building with its pavement and the markings of the roads on its -x and -z sides, centred on the origin.
MeshData make_block(int storeys, Dice& dice);

}  // namespace sheaf::subjects
