#include <sheaf/assets/image_file.hpp>

#include "playing.hpp"
#include "snippets.hpp"

namespace sheaf::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

/// What the first program loads: a red triangle 3 m high that stands in for a tree. A glTF file's content tells its
/// kind.
constexpr std::string_view tree_gltf = R"({
    "asset": {"version": "2.0"}, "nodes": [{"mesh": 0, "scale": [3, 3, 3]}],
    "buffers": [{"byteLength": 36, "uri": "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "accessors": [{"bufferView": 0, "type": "VEC3", "componentType": 5126, "count": 3}],
    "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1], "metallicFactor": 0}, "doubleSided": true}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}]})";

std::string output_of(const std::vector<std::string>& words) {
    const Outcome outcome = run_program(words);
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
    return outcome.out;
}

/// Installs the build tree, and then moves the prefix, as unpacking the .tar.gz somewhere does.
std::filesystem::path install_into(const ScratchFolder& folder) {
    output_of({SHEAF_CMAKE, "--install", SHEAF_BUILD, "--prefix", folder / "first"});
    std::filesystem::rename(folder / "first", folder / "prefix");
    return folder / "prefix";
}

TEST(Package, BuildsTheFirstProgramAndLinksTheCanvasAlone) {
    const ScratchFolder folder;
    const std::filesystem::path prefix = install_into(folder);
    std::filesystem::copy(SHEAF_SOURCE "/tests/examples/consumer", folder.path());
    folder.write("hello.cpp", snippets_of(SHEAF_SOURCE "/docs/first-program.md").at(0).code);
    output_of({SHEAF_CMAKE, "-S", folder.path(), "-B", folder / "build", "-DCMAKE_PREFIX_PATH=" + prefix.string(),
               std::string("-DCMAKE_CXX_FLAGS=") + SHEAF_COMPILER_FLAGS});
    const std::string commands = output_of({SHEAF_CMAKE, "--build", folder / "build", "--verbose"});
    EXPECT_THAT(commands, Not(::testing::AnyOf(HasSubstr(SHEAF_SOURCE), HasSubstr(SHEAF_BUILD))));

    folder.write("tree.glb", tree_gltf);
    write_png(folder / "coin.png", Image::filled({32, 32}, colors::yellow));
    const Image picture = snapshot_of(folder / "build/hello", folder);
    EXPECT_EQ(picture.at(30, 30), colors::yellow);
    EXPECT_GT(std::ranges::count_if(picture.pixels, [](Color pixel) { return pixel.r > pixel.g + 60; }), 20'000);

    EXPECT_THAT(output_of({folder / "build/guest"}), HasSubstr("no OpenGL context is current"));
    const std::string libraries = output_of({"ldd", folder / "build/guest"});
    EXPECT_THAT(libraries, HasSubstr("libfreetype"));
    EXPECT_THAT(libraries, Not(::testing::ContainsRegex("glfw|draco|sqlite")));
}

TEST(Package, HasPkgConfigFilesTheCommandAndItsLayer) {
    const ScratchFolder folder;
    const std::filesystem::path prefix = install_into(folder);
    output_of({"sh", "-c",
               R"sh(export PKG_CONFIG_PATH=$(dirname $(find "$1" -name sheaf.pc))
                    $2 -std=c++20 "$3" -o "$1/guest" $(pkg-config --cflags --libs sheaf))sh",
               "sh", prefix, std::string(SHEAF_COMPILER) + " " + SHEAF_COMPILER_FLAGS,
               std::string(SHEAF_SOURCE) + "/tests/examples/consumer/guest.cpp"});
    EXPECT_THAT(output_of({prefix / "guest"}), HasSubstr("no OpenGL context is current"));
    EXPECT_THAT(run_program({prefix / "bin/sheaf", "watch", "-o", folder / "a.sheaf", "--", "true"}).err,
                HasSubstr("never presented a frame"));
    EXPECT_TRUE(std::filesystem::exists(prefix / "share/doc/sheaf/licenses/dejavu.txt"));
}

}  // namespace
}  // namespace sheaf::testing
