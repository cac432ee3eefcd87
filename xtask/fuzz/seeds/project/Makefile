VERSION := 1.0
CFLAGS = -std=c99 -I. -DNAME=\"$(VERSION)\" \
  -DB
ifeq ($(OS),Linux)
LIBS += -lm
else
-include other.mk
endif
a.o: a.c
	$(CC) $(CFLAGS) -DOWN -c a.c
