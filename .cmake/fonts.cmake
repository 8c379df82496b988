# Cuts the fonts that the program ships out of Debian's, into fonts/ in the build folder.
# view/fonts/fonts.json says what each is for.
set(CARDTREE_FONT_SOURCES /usr/share/fonts CACHE PATH "The folder under which the build finds Nanum, Noto and DejaVu")
set(CARDTREE_FONT_LICENCES /usr/share/doc CACHE PATH "The folder that holds PACKAGE/copyright for each font")
find_program(CARDTREE_HB_SUBSET hb-subset NO_CMAKE_FIND_ROOT_PATH REQUIRED)

set(font_folder ${PROJECT_BINARY_DIR}/fonts)
set(font_files "")
configure_file(${PROJECT_SOURCE_DIR}/view/fonts/fonts.json ${font_folder}/fonts.json COPYONLY)

# Makes the font `name` from the characters `ranges` of `source`, a file of the Debian `package`.
function(cardtree_ship_font name package source ranges)
  file(GLOB_RECURSE found ${CARDTREE_FONT_SOURCES}/${source})
  if(NOT found)
    message(FATAL_ERROR "${source} is not under ${CARDTREE_FONT_SOURCES}. On Debian and Ubuntu, install ${package}.")
  endif()
  list(GET found 0 found)
  configure_file(${CARDTREE_FONT_LICENCES}/${package}/copyright ${font_folder}/licences/${package}.txt COPYONLY)
  # A changed font may not keep a reserved name, so only its copyright and licence stay.
  add_custom_command(OUTPUT ${font_folder}/${name} DEPENDS ${found} VERBATIM
    COMMAND ${CARDTREE_HB_SUBSET} ${found} --unicodes=${ranges} --no-hinting --name-IDs=0,13,14
            ${ARGN} --output-file=${font_folder}/${name})
  set(font_files ${font_files} ${font_folder}/${name} PARENT_SCOPE)
endfunction()

set(latin 20-7E,A0,B7,D7,2013-2014,2018-2019,201C-201D,2026,2190-2193,25B2,25B6,25BC,25C0,25CF)
set(european 20-24F,2B0-52F,1E00-206F,20A0-20BF,2116,2122,2212)
set(hangul 3131-318E,AC00-D7A3)
set(han 2E80-303F,3200-33FF,4E00-9FFF,F900-FAFF,FE30-FE4F,FF00-FFEF)
set(joiners 20,200C-200D,25CC)

cardtree_ship_font(latin.ttf fonts-nanum NanumSquareRoundB.ttf ${latin})
cardtree_ship_font(latin_title.ttf fonts-nanum NanumMyeongjoBold.ttf ${latin})
cardtree_ship_font(latin_european.ttf fonts-noto-core NotoSans-Regular.ttf ${european})
cardtree_ship_font(latin_european_title.ttf fonts-noto-core NotoSerif-Regular.ttf ${european})
cardtree_ship_font(signs.ttf fonts-dejavu-core DejaVuSans.ttf 250-2AF,530-58F,10A0-10FF,2000-2BFF,FFFD)
cardtree_ship_font(korean.ttf fonts-nanum NanumSquareRoundB.ttf ${hangul})
cardtree_ship_font(korean_title.ttf fonts-nanum NanumMyeongjoBold.ttf ${hangul})
cardtree_ship_font(korean_rare.otf fonts-noto-cjk NotoSansCJK-Regular.ttc 1100-11FF,${hangul} --face-index=1)
cardtree_ship_font(japanese.otf fonts-noto-cjk NotoSansCJK-Regular.ttc 3040-30FF,31F0-31FF,${han}
  --face-index=0 --layout-features=ccmp,kern)
# `locl` keeps the forms of Taiwan and Hong Kong.
cardtree_ship_font(chinese.otf fonts-noto-cjk NotoSansCJK-Regular.ttc 3100-312F,${han}
  --face-index=2 --layout-features=ccmp,kern,locl)
cardtree_ship_font(arabic.ttf fonts-noto-core NotoSansArabic-Regular.ttf ${joiners},600-8FF,FB50-FEFC)
cardtree_ship_font(hebrew.ttf fonts-noto-core NotoSansHebrew-Regular.ttf ${joiners},590-5FF,FB1D-FB4F)
cardtree_ship_font(thai.ttf fonts-noto-core NotoSansThai-Regular.ttf ${joiners},E00-E7F)
cardtree_ship_font(devanagari.ttf fonts-noto-core NotoSansDevanagari-Regular.ttf ${joiners},900-97F)

add_custom_target(cardtree_shipped_fonts DEPENDS ${font_files})
