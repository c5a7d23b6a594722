#!/bin/sh
# Prints zapgames.pc:
#
#     pkg-config.sh VERSION PREFIX LIBDIR
cat <<END
prefix=$2
libdir=$3
includedir=\${prefix}/include

Name: zapgames
Description: Ball Sort, Connect Four and three more course games, with solvers
Version: $1
Cflags: -I\${includedir}
Libs: -L\${libdir} -lzapgames
Libs.private: -pthread
END
