# Linux's error numbers that name a cause by themselves. The meaning is worded as a title.
# The words are glibc's French, German, Spanish, Italian, Chinese and Japanese texts, or a distinctive part of them.
- code: 5
  name: EIO
  cause: storage.fault
  meaning: The file system failed a read or a write
  fix: Try reading the file from another node, as with `md5sum FILE`, and run it again.
  words: [Erreur d'entrée/sortie, Eingabe-/Ausgabefehler, Error de entrada/salida, Errore di input/output, 输入/输出错误, 入力/出力エラーです]
- code: 23
  name: ENFILE
  cause: limit.files
  meaning: The node as a whole has run out of open files
  fix: Run fewer processes on the node, and check that yours close their files.
- code: 24
  name: EMFILE
  cause: limit.files
  meaning: A process has too many files open
  fix: Put `ulimit -n $(ulimit -Hn)` in the job script, before the program.
  words: [Trop de fichiers ouverts, Zu viele offene Dateien, Demasiados ficheros abiertos, Demasiados archivos abiertos,
    Troppi file aperti, 打开的文件过多, ファイルを開きすぎです]
- code: 28
  name: ENOSPC
  cause: storage.full
  meaning: A file system is full
  fix: Check the output directory and `/tmp` with `df -h` and `df -i`. Free some room, or point `TMPDIR` at scratch.
  words: [Aucun espace disponible sur le, kein Speicherplatz mehr verfügbar, No queda espacio en el dispositivo,
    Spazio esaurito sul device, 设备上没有空间, デバイスに空き領域がありません]
- code: 30
  name: EROFS
  cause: storage.permission
  meaning: The program tried to write on a read-only file system
  fix: Send the output to scratch. In a container, bind a writable directory over the path.
  words: [accessible en lecture seulement, Das Dateisystem ist nur lesbar, ficheros de sólo lectura, File system in sola lettura,
    只读文件系统, 読み込み専用ファイルシステムです]
- code: 37
  name: ENOLCK
  cause: storage.fault
  meaning: The file system gave no file lock
  fix: Move the file to scratch or the node's own disk.
- code: 108
  name: ESHUTDOWN
  cause: storage.fault
  meaning: The node most likely lost its connection to the file system
  fix: Check the files that were being written, and run the job again.
- code: 116
  name: ESTALE
  cause: storage.fault
  meaning: A file vanished under the program, or the mount has gone stale
  fix: Change to the directory again by its full path, and make sure that no other job replaces the file.
  words: [Panne d'accès au fichier, Veraltete Dateizugriffsnummer, de fichero en desuso, 过旧的文件控柄]
- code: 122
  name: EDQUOT
  cause: storage.quota
  meaning: A disk quota is used up
  fix: Check both space and the number of files with `quota -s` or your site's quota command, and delete or move files.
  words: [Débordement du quota d'espace disque, Der zugewiesene Plattenplatz, Se ha excedido la cuota de disco,
    Quota disco superata, 超出磁盘限额, ディスク使用量制限を超過しました]
- code: 524
  name: ENOTSUPP
  cause: storage.fault
  meaning: The file system does not support an operation, most likely a file lock
  fix: Move the file or cache to scratch or the node's own disk. For HDF5, set `HDF5_USE_FILE_LOCKING=FALSE`.
