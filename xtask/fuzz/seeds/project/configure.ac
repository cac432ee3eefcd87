AC_INIT([The Game], [1.2],
  [nobody], [game])
AC_USE_SYSTEM_EXTENSIONS
AC_DEFINE([NAME], ["x"], [Its name])
AC_SEARCH_LIBS([sin], [m])
MORE=yes
