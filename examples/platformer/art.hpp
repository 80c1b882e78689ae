#pragma once

#include <sheaf/assets/sprite_sheet.hpp>

namespace platformer {

/// The tile set of level.tmx: a row of 16x16 tiles.
sheaf::Image paint_tiles();

/// The animations "stand", "run", "jump" and "slime", and the frame "heart".
sheaf::SpriteSheet paint_sprites();

}  // namespace platformer
