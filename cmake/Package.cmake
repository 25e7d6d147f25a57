# The ways out of the source tree: a package for package.el (the target `elpa`), and an install
# with a prebuilt module for distributions (`cmake --install`).

include(GNUInstallDirs)

set(ASM_BLOX_LISP_DIR "${CMAKE_INSTALL_DATADIR}/emacs/site-lisp/asm-blox"
    CACHE STRING "Where the Lisp, the module and the puzzles are installed")
find_program(EMACS_PROGRAM NAMES $ENV{EMACS} emacs)

set(source "${CMAKE_CURRENT_SOURCE_DIR}")
set(binary "${CMAKE_CURRENT_BINARY_DIR}")
set(run_emacs "${EMACS_PROGRAM}" -Q --batch)
file(GLOB lisp_files CONFIGURE_DEPENDS "${source}/lisp/asm-blox*.el")
file(GLOB pages CONFIGURE_DEPENDS "${source}/docs/[a-z]*.org")

# Lisp distrusts a module that is older than any of its sources, so any change must relink it.
file(GLOB_RECURSE module_files CONFIGURE_DEPENDS "${source}/module/*[!~#]")
list(FILTER module_files EXCLUDE REGEX "/\\.[^/]*$")
set_property(TARGET asm-blox-native APPEND PROPERTY LINK_DEPENDS ${module_files})

add_custom_command(
  OUTPUT asm-blox.info
  COMMAND ${run_emacs} -l "${source}/lisp/asm-blox-manual-texinfo.el" -f asm-blox--batch-export-manual
          "${source}/docs" "${binary}/asm-blox.info"
  DEPENDS ${pages} "${source}/lisp/asm-blox-manual-texinfo.el"
  VERBATIM)
add_custom_target(manual DEPENDS asm-blox.info)

set(run_packager ${run_emacs} -l "${source}/cmake/packager.el" -f)

add_custom_target(elpa
  COMMAND ${run_packager} packager-make-tar "${source}" "${binary}" "${CMAKE_COMMAND}"
  VERBATIM)
add_dependencies(elpa manual)

add_custom_command(
  OUTPUT site-lisp/asm-blox-autoloads.el
  COMMAND ${run_packager} packager-make-site-lisp "${source}" "${binary}/site-lisp"
  DEPENDS ${lisp_files} "${source}/cmake/packager.el"
  VERBATIM)
add_custom_target(site-lisp ALL DEPENDS site-lisp/asm-blox-autoloads.el)

install(DIRECTORY "${binary}/site-lisp/" "${source}/puzzles" DESTINATION "${ASM_BLOX_LISP_DIR}")
install(TARGETS asm-blox-native LIBRARY DESTINATION "${ASM_BLOX_LISP_DIR}")

find_program(MAKEINFO_PROGRAM makeinfo)
if(MAKEINFO_PROGRAM)
  add_dependencies(site-lisp manual)
  install(FILES "${binary}/asm-blox.info" TYPE INFO)
else()
  install(CODE [[message(WARNING "The manual is left out, as makeinfo (Texinfo) was not found")]])
endif()
