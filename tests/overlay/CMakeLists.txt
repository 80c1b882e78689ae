sheaf_tests(overlay sheaf::overlay sheaf::doctor sheaf::platform)
