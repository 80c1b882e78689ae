#pragma once

#include "subjects/subject.hpp"

namespace sheaf::subjects {

/// A flight along the streets of a city. Of every 24 objects 5 are blocks and 19 are props from 12 meshes.
std::unique_ptr<Subject> open_city(const Device& device, const SubjectOptions& options);

}  // namespace sheaf::subjects
