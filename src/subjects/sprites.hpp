#pragma once

#include "subjects/subject.hpp"

namespace sheaf::subjects {

/// Drifting gems from 64 separate images, with labels and shapes between them.
std::unique_ptr<Subject> open_sprites(const Device& device, const SubjectOptions& options);

}  // namespace sheaf::subjects
