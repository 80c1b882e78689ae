if(TARGET sheaf_bench_harness)
    sheaf_tests(bench sheaf_bench_harness)
endif()
