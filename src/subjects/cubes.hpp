#pragma once

#include "subjects/subject.hpp"

namespace sheaf::subjects {

/// A slow orbit of a ring of cubes, each of its own size, turn and colour.
std::unique_ptr<Subject> open_cubes(const Device& device, const SubjectOptions& options);

}  // namespace sheaf::subjects
