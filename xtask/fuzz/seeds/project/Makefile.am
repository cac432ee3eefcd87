bin_PROGRAMS = game
noinst_LIBRARIES = libcore.a
AM_CPPFLAGS = -I$(top_srcdir) -DDATA=\"$(datadir)\" @MORE@
game_SOURCES = a.c
game_LDADD = libcore.a -lm
if GUI
libcore_a_SOURCES = b.c
endif
