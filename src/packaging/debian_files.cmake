# CPack runs this over the staged files, so only the .deb gets these changes.
if(CPACK_GENERATOR STREQUAL "DEB")
  set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
  configure_file(${share}/doc/crypta/LICENSE ${share}/doc/crypta/copyright COPYONLY)
  configure_file(${CPACK_CRYPTA_CHANGELOG} ${share}/doc/crypta/changelog COPYONLY NO_SOURCE_PERMISSIONS)
  execute_process(COMMAND gzip -9n ${share}/doc/crypta/changelog ${share}/man/man1/crypta.1
    COMMAND_ERROR_IS_FATAL ANY)
endif()
