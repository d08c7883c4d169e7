# The links are relative, so that the .deb also works where it is only unpacked.
set(root ${CPACK_TEMPORARY_DIRECTORY})
foreach(file IN ITEMS bin/urchin share/man/man1/urchin.1 share/bash-completion/completions/urchin)
  get_filename_component(folder ${root}/usr/${file} DIRECTORY)
  file(RELATIVE_PATH target ${folder} ${root}${CPACK_PACKAGING_INSTALL_PREFIX}/${file})
  file(MAKE_DIRECTORY ${folder})
  file(CREATE_LINK ${target} ${root}/usr/${file} SYMBOLIC)
endforeach()
