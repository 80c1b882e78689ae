# Writes `output`, a C++ file whose function `name` returns the bytes of `files`. Run by sheaf_embed().

foreach(path IN LISTS files)
    cmake_path(GET path FILENAME file_name)
    file(SIZE ${path} size)
    file(READ ${path} bytes HEX)
    string(REGEX REPLACE ".." "\\\\x\\0" bytes "${bytes}")
    string(APPEND rows "        {\"${file_name}\", {\"${bytes}\", ${size}}},\n")
endforeach()

file(WRITE ${output} "#include \"${name}.hpp\"
std::span<const sheaf::EmbeddedFile> sheaf::${name}() {
    static constexpr EmbeddedFile files[] = {
${rows}    };
    return files;
}
")
