# Builds the library with Cargo, and installs it with its header and a CMake package.
cmake_minimum_required(VERSION 3.21)
project(fp VERSION 0.1.0 LANGUAGES C)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(FP_LIBRARY_DIR "" CACHE PATH "Where the libraries are, if Cargo has built them already")

set(FP_STATIC ${CMAKE_STATIC_LIBRARY_PREFIX}fp${CMAKE_STATIC_LIBRARY_SUFFIX})
if(WIN32)
  set(FP_SHARED fp.dll)
  set(FP_SHARED_DIR ${CMAKE_INSTALL_BINDIR})
  set(FP_IMPORT ${CMAKE_IMPORT_LIBRARY_PREFIX}fp.dll${CMAKE_STATIC_LIBRARY_SUFFIX})
  set(FP_SYSTEM_LIBRARIES advapi32 bcrypt crypt32 ntdll userenv ws2_32)
else()
  set(FP_SHARED libfp${CMAKE_SHARED_LIBRARY_SUFFIX})
  set(FP_SHARED_DIR ${CMAKE_INSTALL_LIBDIR})
  if(APPLE)
    set(FP_SYSTEM_LIBRARIES "-framework CoreFoundation" "-framework Security")
  else()
    set(FP_SYSTEM_LIBRARIES dl m pthread)
  endif()
endif()

set(built ${FP_LIBRARY_DIR})
if(NOT built)
  find_program(CARGO cargo REQUIRED)
  set(built ${CMAKE_CURRENT_BINARY_DIR}/cargo/release)
  add_custom_target(
    fp_cargo ALL
    COMMAND ${CARGO} build --locked --release -p fp-capi --target-dir ${CMAKE_CURRENT_BINARY_DIR}/cargo
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    USES_TERMINAL)
endif()

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/fp)
configure_package_config_file(
  fpConfig.cmake.in fpConfig.cmake
  INSTALL_DESTINATION ${package}
  PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR FP_SHARED_DIR)
write_basic_package_version_file(fpConfigVersion.cmake COMPATIBILITY AnyNewerVersion)

install(FILES include/fp.h TYPE INCLUDE)
install(FILES ${built}/${FP_STATIC} TYPE LIB)
install(PROGRAMS ${built}/${FP_SHARED} DESTINATION ${FP_SHARED_DIR})
if(WIN32)
  install(FILES ${built}/${FP_IMPORT} TYPE LIB)
endif()
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/fpConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/fpConfigVersion.cmake
        DESTINATION ${package})
