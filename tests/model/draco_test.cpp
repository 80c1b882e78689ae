#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

#include "gltf_builder.hpp"
#include "support/matchers.hpp"

namespace sheaf::testing {
namespace {

/// Reads one compressed triangle, whose positions the file says are Draco's attribute number `attribute`.
ModelData read_draco_triangle(const std::string& attribute) {
    const std::array<glm::vec3, 3> corners{{{0, 0, 0}, {2, 0, 0}, {0, 3, 0}}};
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    builder.SetAttributeValuesForFace(builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32),
                                      draco::FaceIndex(0), corners.data(), &corners[1], &corners[2]);
    draco::EncoderBuffer packed;
    EXPECT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());

    GltfBuilder file;
    file.add_view({packed.data(), packed.size()});
    file.add("accessors", R"({"type": "VEC3", "componentType": 5126, "count": 3})");
    file.add("accessors", R"({"type": "SCALAR", "componentType": 5123, "count": 3})");
    file.add_shown_primitive(R"("attributes": {"POSITION": 1}, "indices": 2, "extensions": {
        "KHR_draco_mesh_compression": {"bufferView": 1, "attributes": {"POSITION": )" +
                             attribute + "}}}");
    return file.read();
}

TEST(Gltf, DecodesDracoAndChecksItsAttributes) {
    EXPECT_EQ(read_draco_triangle("0").triangle_count(), 1);
    EXPECT_EQ(read_draco_triangle("0").bounds().max, glm::dvec3(2, 3, 0));
    EXPECT_THAT([] { read_draco_triangle("5"); }, fails_with("Draco attribute 5 is missing"));
}

}  // namespace
}  // namespace sheaf::testing
