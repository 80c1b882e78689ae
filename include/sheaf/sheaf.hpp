#pragma once

// Everything that a program needs to open a window, load files and draw.

#include <sheaf/assets/bitmap_font.hpp>
#include <sheaf/assets/hdr_image.hpp>
#include <sheaf/assets/image_editing.hpp>
#include <sheaf/assets/image_file.hpp>
#include <sheaf/canvas/canvas.hpp>
#include <sheaf/canvas/effects.hpp>
#include <sheaf/canvas/sheet_textures.hpp>
#include <sheaf/core/camera.hpp>
#include <sheaf/core/error.hpp>
#include <sheaf/core/transform.hpp>
#include <sheaf/doctor/report.hpp>
#include <sheaf/model/gltf.hpp>
#include <sheaf/model/shapes.hpp>
#include <sheaf/overlay/overlay.hpp>
#include <sheaf/platform/headless.hpp>
#include <sheaf/platform/window.hpp>
#include <sheaf/scene/scene.hpp>
#include <sheaf/tilemap/map_view.hpp>
#include <sheaf/verify/verify.hpp>
#include <sheaf/voxel/mesher.hpp>
#include <sheaf/voxel/noise.hpp>
#include <sheaf/voxel/terrain.hpp>
#include <sheaf/voxel/vox.hpp>
#include <sheaf/voxel_view/voxel_view.hpp>
