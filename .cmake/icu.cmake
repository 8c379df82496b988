# Makes ICU::uc. A cross build, for which there is no package, sets CARDTREE_ICU_SOURCE_DIR and gets
# just the code and the data that cardtree calls on: 0.2 MB of ICU's 31 MB of data.
set(CARDTREE_ICU_SOURCE_DIR "" CACHE PATH "Build ICU from the source folder that holds common/ and data/")
if(TARGET ICU::uc)
  return()
elseif(NOT CARDTREE_ICU_SOURCE_DIR)
  find_package(ICU 60 REQUIRED COMPONENTS uc GLOBAL)
  return()
endif()

find_program(CARDTREE_ICUPKG icupkg PATHS /usr/sbin NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_program(CARDTREE_GENCCODE genccode PATHS /usr/sbin NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(GLOB icu_all_data ${CARDTREE_ICU_SOURCE_DIR}/data/in/icudt*l.dat)
cmake_path(GET icu_all_data STEM icu_data)
set(icu_folder ${PROJECT_BINARY_DIR}/icu)
file(CONFIGURE OUTPUT ${icu_folder}/kept.txt CONTENT [[
brkitr/char.brk
brkitr/line.brk
brkitr/root.res
brkitr/thaidict.dict
likelySubtags.res
]])
add_custom_command(OUTPUT ${icu_folder}/${icu_data}_dat.c DEPENDS ${icu_folder}/kept.txt
  WORKING_DIRECTORY ${icu_folder} VERBATIM
  COMMAND ${CMAKE_COMMAND} -E make_directory items/brkitr
  COMMAND ${CARDTREE_ICUPKG} --ignore-deps --extract kept.txt --destdir items ${icu_all_data}
  COMMAND ${CARDTREE_ICUPKG} --ignore-deps --type l --add kept.txt --sourcedir items new ${icu_data}.dat
  COMMAND ${CARDTREE_GENCCODE} ${icu_data}.dat)

set(icu_files
  appendable bmpset brkeng brkiter bytesinkutil bytestream bytestrie characterproperties chariter
  charstr cmemory cstring dictbe dictionarydata edits emojiprops errorcode loadednormalizer2impl
  localebuilder locavailable locbased locdispnames locid loclikely locmap locresdata lstmbe
  normalizer2 normalizer2impl parsepos patternprops propname putil rbbi rbbi_cache rbbidata rbbinode
  rbbirb rbbiscan rbbisetb rbbistbl rbbitblb resbund resource ruleiter schriter stringpiece
  stringtriebuilder uarrsort ubidi ubidi_props ubidiln ubidiwrt ubrk ucase ucasemap
  ucasemap_titlecase_brkiter uchar ucharstrie ucharstriebuilder ucharstrieiterator uchriter ucln_cmn
  ucmndata ucol_swp ucptrie udata udatamem udataswp uenum uhash uinvchar uloc uloc_keytype uloc_tag
  umapfile umath umutablecptrie umutex unames unifilt unifunct uniset uniset_props unisetspan unistr
  unistr_case uobject uprops uresbund uresdata uscript_props usetiter ustack ustr_titlecase_brkiter
  ustrcase ustrcase_locale ustrenum ustrfmt ustring ustrtrns utext utf_impl util utrace utrie2
  utrie_swap utypes uvector uvectr32 wintz)
list(TRANSFORM icu_files REPLACE ".+" "${CARDTREE_ICU_SOURCE_DIR}/common/\\0.cpp")
# ICU looks for the array under a name without the letter for the byte order.
string(REGEX REPLACE "l$" "_dat" icu_symbol ${icu_data})
set_source_files_properties(${icu_folder}/${icu_data}_dat.c PROPERTIES COMPILE_DEFINITIONS ${icu_data}_dat=${icu_symbol})
add_library(cardtree_icu STATIC ${icu_files} ${icu_folder}/${icu_data}_dat.c)
add_library(ICU::uc ALIAS cardtree_icu)
set_target_properties(cardtree_icu PROPERTIES
  UNITY_BUILD OFF CXX_STANDARD 17 CXX_EXTENSIONS ON COMPILE_WARNING_AS_ERROR OFF)
target_include_directories(cardtree_icu SYSTEM PUBLIC ${CARDTREE_ICU_SOURCE_DIR}/common)
target_compile_options(cardtree_icu PRIVATE -w)
target_compile_definitions(cardtree_icu PRIVATE $<$<COMPILE_LANGUAGE:CXX>:U_COMMON_IMPLEMENTATION> U_ENABLE_DYLOAD=0
  PUBLIC U_STATIC_IMPLEMENTATION U_CHARSET_IS_UTF8=1 UCONFIG_NO_CONVERSION=1 UCONFIG_NO_FILE_IO=1
         UCONFIG_NO_FILTERED_BREAK_ITERATION=1 UCONFIG_NO_SERVICE=1)
