from numpy._files import NpzFile as NpzFile
