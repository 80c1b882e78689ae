find_library(noise_library noise)
if(noise_library)
    sheaf_workloads(libnoise sheaf::voxel ${noise_library})
endif()
