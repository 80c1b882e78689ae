#pragma once

#include "canvas/details.hpp"
#include "gl/texture_table.hpp"

namespace sheaf::canvas {

struct DescribedRegion {
    Region region;
    Needs needs;
};

/// The region that shows `part` of `pixels`, or only the `source` rectangle of that part's picture.
DescribedRegion describe_region(const gl::HeldPixels& pixels, const TexturePart& part,
                                const std::optional<Rect>& source = {});

/// The region of plain colours.
Region white_region();

}  // namespace sheaf::canvas
