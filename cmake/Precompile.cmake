# Two precompiled headers, built once and shared by every target: one for code, one for tests.

# b17_precompile(TARGET code|tests)
function(b17_precompile target kind)
  if(B17_PCH)
    target_precompile_headers(${target} REUSE_FROM b17-pch-${kind})
  endif()
endfunction()

if(NOT B17_PCH)
  return()
endif()

# A header that was compiled with -fPIC can't be read under -fPIE.
set(CMAKE_CXX_COMPILE_OPTIONS_PIE ${CMAKE_CXX_COMPILE_OPTIONS_PIC})

function(_b17_add_pch kind)
  set(empty ${PROJECT_BINARY_DIR}/pch/${kind}.cpp)
  file(CONFIGURE OUTPUT ${empty} CONTENT "")
  add_library(b17-pch-${kind} OBJECT ${empty})
  target_link_libraries(b17-pch-${kind} PRIVATE Boost::json fmt::fmt Threads::Threads)
  target_precompile_headers(b17-pch-${kind} PRIVATE
    <algorithm> <array> <atomic> <chrono> <deque> <filesystem> <functional> <map> <memory> <mutex>
    <optional> <set> <span> <stdexcept> <string> <string_view> <unordered_map> <unordered_set>
    <variant> <vector> <fmt/format.h> <boost/json/array.hpp> <boost/json/object.hpp>
    <boost/json/value.hpp> ${ARGN})
endfunction()

_b17_add_pch(code)
if(B17_TESTS)
  _b17_add_pch(tests <gtest/gtest.h> <gmock/gmock.h>)
  target_link_libraries(b17-pch-tests PRIVATE GTest::gmock)
  target_compile_options(b17-pch-tests PRIVATE -O0)
endif()
