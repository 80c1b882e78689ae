#include <numbers>
#include <random>

#include <meshoptimizer.h>

#include <sheaf/model/mesh_processing.hpp>
#include <sheaf/model/shapes.hpp>

#include "support/matchers.hpp"

namespace sheaf::testing {
namespace {

/// Positive for a closed mesh whose triangles face out.
double volume_of(const MeshData& mesh, const std::vector<std::uint32_t>& indices) {
    double volume = 0;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const auto corner = [&](std::size_t offset) { return mesh.vertices[indices[i + offset]].position; };
        volume += glm::dot(corner(0), glm::cross(corner(1), corner(2))) / 6;
    }
    return volume;
}

/// The same triangles in a random order, each with three vertices of its own.
MeshData shuffled_apart(const MeshData& mesh) {
    std::vector<std::size_t> order(mesh.triangle_count());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, std::mt19937(1));
    MeshData soup;
    for (const std::size_t triangle : order) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            soup.indices.push_back(static_cast<std::uint32_t>(soup.vertices.size()));
            soup.vertices.push_back(mesh.vertices[mesh.indices[triangle * 3 + corner]]);
        }
    }
    return soup;
}

TEST(Shapes, AreClosedFaceOutAndAreOneMetreAcross) {
    const MeshData sphere = sphere_mesh(128);
    const MeshData cylinder = cylinder_mesh(128);
    EXPECT_NEAR(volume_of(sphere, sphere.indices), std::numbers::pi / 6, 1e-3);
    EXPECT_NEAR(volume_of(cylinder, cylinder.indices), std::numbers::pi / 4, 1e-3);
    EXPECT_EQ(plane_mesh({3, 2}).triangle_count(), 12);
    EXPECT_EQ(plane_mesh().bounds().max, glm::dvec3(0.5, 0, 0.5));
    for (const MeshData& mesh : {sphere, cylinder, plane_mesh()}) {
        for (const glm::vec4 tangent : mesh.tangents) ASSERT_EQ(tangent.w, 1) << "an image shows mirrored";
    }
    EXPECT_THAT([] { sphere_mesh(2); }, fails_with("4 to 4096 divisions, not 2"));
}

TEST(Mesh, OptimizingJoinsVerticesHelpsTheCacheAndKeepsStreamsTogether) {
    const MeshData sphere = sphere_mesh();
    MeshData mesh = shuffled_apart(sphere);
    mesh.morph_targets.emplace_back();
    for (const Vertex& vertex : mesh.vertices) mesh.morph_targets[0].positions.push_back(vertex.normal);
    optimize(mesh);
    EXPECT_EQ(mesh.vertices.size(), sphere.vertices.size());
    EXPECT_NEAR(volume_of(mesh, mesh.indices), volume_of(sphere, sphere.indices), 1e-6);
    EXPECT_LT(meshopt_analyzeVertexCache(mesh.indices.data(), mesh.indices.size(), mesh.vertices.size(), 16, 0, 0).acmr,
              0.8);
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        ASSERT_EQ(mesh.morph_targets[0].positions[i], mesh.vertices[i].normal);
    }
}

TEST(Mesh, LevelsGetCoarserAndStayWithinTheirError) {
    MeshData mesh = sphere_mesh(64);
    for (Vertex& vertex : mesh.vertices) vertex.position *= 20;
    const std::vector<DetailLevel> levels = simplify_levels(mesh);
    ASSERT_GE(levels.size(), 4);
    DetailLevel finer{mesh.indices};
    for (const DetailLevel& level : levels) {
        EXPECT_LE(level.indices.size(), finer.indices.size() * 3 / 4);
        EXPECT_GT(level.error, finer.error);
        const double lost_radius = 10 - 10 * std::cbrt(volume_of(mesh, level.indices) / volume_of(mesh, mesh.indices));
        EXPECT_LT(lost_radius, level.error);
        finer = level;
    }
    EXPECT_TRUE(simplify_levels(plane_mesh()).empty());
}

TEST(Mesh, AFacetedOneGetsLevelsToo) {
    const MeshData smooth = sphere_mesh(32);
    MeshData faceted;
    for (std::uint32_t i = 0; i < smooth.indices.size(); ++i) {
        faceted.vertices.push_back(
            {smooth.vertices[smooth.indices[i]].position, smooth.vertices[smooth.indices[i - i % 3]].normal});
        faceted.indices.push_back(i);
    }
    const std::vector<DetailLevel> levels = simplify_levels(faceted);
    ASSERT_FALSE(levels.empty());
    EXPECT_LT(levels.back().indices.size(), faceted.indices.size() / 8);
    EXPECT_LT(0.5 - 0.5 * std::cbrt(volume_of(faceted, levels[0].indices) / volume_of(faceted, faceted.indices)),
              levels[0].error);
}

TEST(Mesh, TangentsFollowUAndSplitAtAMirrorLine) {
    MeshData mesh = plane_mesh({2, 1});
    for (Vertex& vertex : mesh.vertices) vertex.uv.x = std::abs(vertex.position.x);
    generate_tangents(mesh);
    EXPECT_EQ(mesh.vertices.size(), 8);
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        const float side = i < 6 ? -1 : 1;
        EXPECT_THAT(mesh.tangents[mesh.indices[i]], near_point(glm::vec4(side, 0, 0, side), 1e-5));
    }
}

TEST(Mesh, ValidationNamesTheFault) {
    const auto validate = [](const MeshData& mesh) { return [=] { mesh.validate(); }; };
    EXPECT_THAT(validate({.vertices = {{}}, .indices = {0, 0}}), fails_with("not a multiple of 3"));
    EXPECT_THAT(validate({.vertices = {{}}, .indices = {0, 0, 1}}), fails_with("the index 1 and 1 vertices"));
    EXPECT_THAT(validate({.vertices = {{}}, .second_uvs = {{}, {}}}), fails_with("a stream of 2"));
    EXPECT_THAT(validate({.vertices = {{.position = glm::vec3(NAN)}}}), fails_with("not finite"));
}

}  // namespace
}  // namespace sheaf::testing
