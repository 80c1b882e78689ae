#pragma once

// With their prototypes, so that the compiler checks each hook against the function that it stands for.
#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>
