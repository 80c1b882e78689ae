#pragma once

#include <vector>

#include <sheaf/model/mesh_data.hpp>

namespace sheaf::subjects {

/// Something that stands in a street. It is modelled for the kerb on the +x side of a road that runs along z.
struct Prop {
    enum class Place { pavement, road };

    MeshData mesh;
    Place place = Place::pavement;
    /// How common it is, beside the others.
    double weight = 1;
    /// Its white parts take a colour of each object's own.
    bool painted = false;
};

/// Twelve of them.
std::vector<Prop> make_props();

}  // namespace sheaf::subjects
