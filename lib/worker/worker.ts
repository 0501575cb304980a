import { expose } from 'comlink';
import { Desk } from './desk';
import { fetchTokenizer } from './fetch-tokenizer';
import { InspectorService } from './service';

expose(new InspectorService(new Desk(fetchTokenizer(self.origin), self.origin)));
